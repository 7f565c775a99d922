package io.driftscope.file;

import static java.util.Objects.requireNonNull;

import io.driftscope.task.PrivateFiles;
import io.driftscope.task.PrivateFolder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Optional;

/**
 * Replaces a file so that a reader, or a crash, finds the old content or the new and nothing in between. The draft is
 * private until it is complete. A file that is replaced keeps its permissions; a new one gets the user's usual ones.
 *
 * <p>This is for Driftscope's own stores. A file that a user names goes through {@link OutputGate}.
 */
public final class AtomicFile {
    private AtomicFile() {}

    public static void write(Path file, byte[] content) throws IOException {
        stream(file, Optional.empty(), out -> out.write(content));
    }

    /** @param index where to note the draft, so that the next start removes it if this process is killed */
    static void stream(Path file, Optional<Path> index, OutputFile.Content content) throws IOException {
        // A link is followed, as people keep such files in a repository of their own.
        Path target = RealPath.of(file);
        requireReplaceable(target);
        Path parent = Files.createDirectories(requireNonNull(target.getParent()));
        try (PrivateFolder folder = PrivateFolder.in(parent, index)) {
            Path draft = PrivateFiles.create(folder.path().resolve("draft"));
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.WRITE))) {
                content.writeTo(out);
            }
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            if (PrivateFiles.hasPermissions(target)) {
                // Java cannot read the umask, but a new file shows it.
                copyAccess(Files.exists(target) ? target : Files.createFile(draft.resolveSibling("usual")), draft);
            }
            folder.moveOut(draft, target);
        }
    }

    static void requireReplaceable(Path target) throws IOException {
        if (Files.isDirectory(target)) {
            throw new IOException("it is a folder");
        }
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException("it is not an ordinary file");
        }
    }

    /** The group too, so that a team can still write to a file that one of its members has saved. */
    static void copyAccess(Path from, Path to) throws IOException {
        PosixFileAttributes wanted = Files.readAttributes(from, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        try {
            view.setGroup(wanted.group());
        } catch (FileSystemException notInThatGroup) {
            // The file then has the user's own group, as it would after saving it in an editor.
        }
        if (!view.readAttributes().permissions().equals(wanted.permissions())) {
            view.setPermissions(wanted.permissions());
        }
    }
}
