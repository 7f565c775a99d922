package io.driftscope.file;

import static java.util.Objects.requireNonNull;

import io.driftscope.task.PrivateFiles;
import io.driftscope.task.UserException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets one thread of one process at a time read, change and replace a file. The lock is a hidden file beside it, so it
 * also holds between users who share the file but not a home. The system releases it if its holder dies.
 */
public final class SaveLock {
    private static final Duration MAX_WAIT = Duration.ofSeconds(60);
    private static final int MAX_UNEXPLAINED_FAILURES = 20;
    private static final Duration PAUSE = Duration.ofMillis(5);

    /** Reads the file and saves it. */
    public interface Save<T> {
        T run() throws IOException;
    }

    private SaveLock() {}

    /** The file, which may be a folder, need not exist. A thread that holds the lock may take it again. */
    public static <T> T holding(Path file, Save<T> save) {
        try {
            Path real = RealPath.of(file);
            Path lock = real.resolveSibling("." + real.getFileName() + ".lock");
            // A file lock belongs to the whole process, so its threads take turns on the interned name.
            Object monitor = lock.toString().intern();
            if (Thread.holdsLock(monitor)
                    || !Files.isWritable(Files.createDirectories(requireNonNull(real.getParent())))) {
                return save.run();
            }
            synchronized (monitor) {
                return locked(real, lock, save);
            }
        } catch (IOException failure) {
            throw UserException.wrap(
                    "Cannot save " + file,
                    "Check that its folder is writable and that the disk has free space.",
                    failure);
        }
    }

    private static <T> T locked(Path file, Path lock, Save<T> save) throws IOException {
        int unexplainedFailures = 0;
        long start = System.nanoTime();
        while (System.nanoTime() - start < MAX_WAIT.toNanos()) {
            RandomAccessFile opened;
            try {
                opened = new RandomAccessFile(lock.toFile(), "rw");
            } catch (FileNotFoundException failure) {
                // Another user's lock cannot always be opened, and may be gone by the time that we look.
                if (!Files.exists(lock) && ++unexplainedFailures > MAX_UNEXPLAINED_FAILURES) {
                    throw failure;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
                continue;
            }
            try (RandomAccessFile held = opened) {
                // A holder marks the file after deleting it, as others may have opened it just before.
                if (held.getChannel().tryLock() != null && held.length() == 0) {
                    try {
                        share(file, lock);
                        return save.run();
                    } finally {
                        if (lock.toFile().delete()) {
                            held.setLength(1);
                        }
                    }
                }
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new UserException(
                "Cannot save " + file + ": it has been locked for " + MAX_WAIT.toSeconds() + " seconds.",
                "Try again. If no other Driftscope is saving it, delete " + lock + ".");
    }

    /** Whoever may write the file must be able to take over its lock, should this process be killed. */
    private static void share(Path file, Path lock) {
        try {
            if (PrivateFiles.hasPermissions(file) && Files.isRegularFile(file) && Files.isWritable(file)) {
                AtomicFile.copyAccess(file, lock);
            }
        } catch (IOException anotherUsersLock) {
            // Its owner has shared it already, or it could not have been opened.
        }
    }
}
