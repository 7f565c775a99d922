package io.driftscope.task;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder that only its owner can enter. It is removed on close, on Ctrl-C and on SIGTERM. If the process is
 * killed outright, a later one removes it. All temporary files belong in such a folder.
 */
public final class PrivateFolder implements AutoCloseable {
    private static final String PREFIX = ".driftscope-";
    private static final Pattern NAME = Pattern.compile("\\.driftscope-(\\d{1,18})-\\p{XDigit}{8}-\\d+");
    /** A process id is not enough: ids are reused, and containers that share a disk have the same ones. */
    private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-"
            + UUID.randomUUID().toString().substring(0, 8) + "-";

    /** Locked for as long as the owner lives. */
    private static final String OWNER = "owner";

    private static final int MAX_DELETE_ATTEMPTS = 5;

    private final Thread onExit = new Thread(this::remove, "remove-temporary-files");
    private @Nullable Path path;
    private @Nullable RandomAccessFile owner;
    private @Nullable Path note;
    private boolean removed;

    private PrivateFolder() {}

    /** A new folder in {@code parent}, which must exist. Also removes those that dead processes left there. */
    public static PrivateFolder in(Path parent) throws IOException {
        removeAbandoned(parent);
        PrivateFolder folder = new PrivateFolder();
        try {
            Runtime.getRuntime().addShutdownHook(folder.onExit);
        } catch (IllegalStateException exiting) {
            throw stopping();
        }
        try {
            folder.create(parent);
            return folder;
        } catch (IOException failure) {
            folder.close();
            throw failure;
        }
    }

    /** The same, and leaves a note in {@code index}, by which {@link #removeAbandoned} of that folder finds it. */
    public static PrivateFolder in(Path parent, Optional<Path> index) throws IOException {
        PrivateFolder folder = in(parent);
        index.ifPresent(folder::noteIn);
        return folder;
    }

    private synchronized void create(Path parent) throws IOException {
        if (removed) {
            throw stopping();
        }
        path = Files.createTempDirectory(parent.toRealPath(), OWN_PREFIX);
        owner = new RandomAccessFile(PrivateFiles.create(path.resolve(OWNER)).toFile(), "rw");
        try {
            if (owner.getChannel().tryLock() != null) {
                owner.setLength(1);
            }
        } catch (IOException noLocksOnThisDisk) {
            // The file stays empty, which tells other processes to check the process id instead.
        }
    }

    private synchronized void noteIn(Path index) {
        try {
            Path folder = path();
            note = PrivateFiles.create(Files.createDirectories(index).resolve(folder.getFileName() + ".note"));
            Files.writeString(note, folder.toString());
        } catch (IOException | UncheckedIOException unwritableIndex) {
            // A leftover is then removed only when another folder is created beside it.
        }
    }

    /** Free of symbolic links. The name {@code owner} in it is taken. Fails once the folder has been removed. */
    public synchronized Path path() {
        if (removed || path == null) {
            throw new UncheckedIOException(stopping());
        }
        return path;
    }

    /** Renames a finished file or folder into place, unless Ctrl-C has begun to remove it. */
    public synchronized void moveOut(Path finished, Path target) throws IOException {
        if (removed) {
            throw stopping();
        }
        Files.move(finished, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() {
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            // The hook finds nothing left to do.
        }
    }

    private synchronized void remove() {
        removed = true;
        try {
            if (owner != null) {
                owner.close();
            }
        } catch (IOException ignored) {
            // It holds no data.
        }
        if (path != null && delete(path) && note != null) {
            note.toFile().delete();
        }
    }

    /** Removes the folders of dead processes that lie in {@code parent}, or are noted there. It never fails. */
    public static void removeAbandoned(Path parent) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path entry : entries) {
                if (entry.toString().endsWith(".note")) {
                    followNote(entry);
                } else if (isAbandoned(entry)) {
                    delete(entry);
                }
            }
        } catch (IOException | DirectoryIteratorException unreadable) {
            // Nothing there can be removed.
        }
    }

    private static void followNote(Path note) {
        try {
            String text = Files.readString(note);
            Path folder = Path.of(text);
            if (!text.isEmpty() && (Files.notExists(folder) || (isAbandoned(folder) && delete(folder)))) {
                Files.delete(note);
            }
        } catch (IOException | IllegalArgumentException goneOrUnreadable) {
            // Another process was quicker, or the note is not ours.
        }
    }

    private static boolean isAbandoned(Path folder) {
        Matcher name = NAME.matcher(String.valueOf(folder.getFileName()));
        // Opening and closing one of our own lock files would release its lock.
        if (!name.matches()
                || name.group().startsWith(OWN_PREFIX)
                || !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        Path lock = folder.resolve(OWNER);
        if (lock.toFile().length() == 0) {
            return ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty();
        }
        try (FileChannel channel = FileChannel.open(lock)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) != null;
        } catch (IOException | IllegalStateException inUse) {
            return false;
        }
    }

    /** On Ctrl-C other threads may still be adding files, so one pass may not be enough. */
    private static boolean delete(Path folder) {
        for (int attempt = 0; attempt < MAX_DELETE_ATTEMPTS && !Files.notExists(folder); attempt++) {
            try (Stream<Path> tree = Files.walk(folder)) {
                for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(entry);
                }
            } catch (IOException | UncheckedIOException stillInUse) {
                // After the last attempt it is left to a later process.
            }
        }
        return Files.notExists(folder);
    }

    private static IOException stopping() {
        return new IOException("Driftscope was stopped");
    }
}
