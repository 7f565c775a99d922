package io.driftscope.workspace;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Replaces a file so that a reader, or a crash, finds the old content or the new and nothing in between. */
public final class AtomicFile {
    /** Writes a file's content. It may close the stream. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Fills a file that does not exist yet, for writers that want a path. */
    public interface Draft {
        void writeAt(Path draft) throws IOException;
    }

    private AtomicFile() {}

    public static void write(Path file, byte[] content) throws IOException {
        stream(file, out -> out.write(content));
    }

    public static void stream(Path file, Content content) throws IOException {
        replace(file, draft -> {
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
                content.writeTo(out);
            }
        });
    }

    /** A file that is replaced keeps its permissions; a new one gets the user's usual ones. */
    public static void replace(Path file, Draft content) throws IOException {
        // A link is followed, as people keep such files in a repository of their own.
        Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        if (Files.isDirectory(target)) {
            throw new IOException("it is a folder");
        }
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException("it is not an ordinary file");
        }
        Path draft = Files.createDirectories(target.getParent()).resolve(".driftscope-" + UUID.randomUUID() + ".tmp");
        try {
            content.writeAt(draft);
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            if (Files.exists(target)
                    && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
