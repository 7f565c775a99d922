package io.driftscope.demo.write;

import io.driftscope.task.PrivateFolder;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A hidden folder that becomes its destination in one rename, and is removed if it never does. */
public final class StagedFolder implements AutoCloseable {
    private static final String ADVICE = "Choose a new or empty folder.";

    private final Path destination;
    private final PrivateFolder staging;
    private final Path renameTarget;

    private StagedFolder(Path destination, PrivateFolder staging, Path renameTarget) {
        this.destination = destination;
        this.staging = staging;
        this.renameTarget = renameTarget;
    }

    /** Refuses a destination, which must be absolute, that holds anything. */
    public static StagedFolder create(Path destination, Optional<Path> index) throws IOException {
        boolean exists = Files.exists(destination, LinkOption.NOFOLLOW_LINKS);
        if (exists) {
            requireEmptyFolder(destination);
        }
        // A rename onto a symbolic link would replace the link rather than fill the folder behind it.
        Path renameTarget = exists ? destination.toRealPath() : destination;
        Path home = nearestExistingAncestor(renameTarget);
        if (!Files.isDirectory(home)) {
            throw refusal(destination, home + " is not a folder");
        }
        PrivateFolder staging = PrivateFolder.in(home, index);
        StagedFolder staged = new StagedFolder(destination, staging, renameTarget);
        Files.createDirectory(staged.content());
        return staged;
    }

    public Path destination() {
        return destination;
    }

    /** Where a path under the destination lies until it is published. */
    public Path stagedPathOf(Path finalPath) {
        return content().resolve(destination.relativize(finalPath));
    }

    public void publish() throws IOException {
        if (Files.exists(renameTarget, LinkOption.NOFOLLOW_LINKS)) {
            requireEmptyFolder(renameTarget);
            // Windows does not rename onto a folder, even an empty one.
            Files.delete(renameTarget);
        } else {
            Files.createDirectories(renameTarget.getParent());
        }
        staging.moveOut(content(), renameTarget);
    }

    /** One level down, where it has the usual permissions, so that other engines can read the published warehouse. */
    private Path content() {
        return staging.path().resolve("lake");
    }

    @Override
    public void close() {
        staging.close();
    }

    private static void requireEmptyFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw refusal(folder, Files.exists(folder) ? "it is a file" : "it is a broken link");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            if (entries.findAny().isPresent()) {
                throw refusal(folder, "the folder is not empty");
            }
        }
        if (!Files.isWritable(folder)) {
            throw refusal(folder, "the folder is read-only");
        }
    }

    /** Missing parents are made only when publishing, so that a cancelled run leaves none behind. */
    private static Path nearestExistingAncestor(Path path) {
        for (Path ancestor = path.getParent(); ancestor != null; ancestor = ancestor.getParent()) {
            if (Files.exists(ancestor, LinkOption.NOFOLLOW_LINKS)) {
                return ancestor;
            }
        }
        throw refusal(path, "it has no parent folder");
    }

    private static UserException refusal(Path destination, String reason) {
        return new UserException("Cannot write the demo to " + destination + ": " + reason + ".", ADVICE);
    }
}
