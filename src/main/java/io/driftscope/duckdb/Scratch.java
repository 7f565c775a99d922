package io.driftscope.duckdb;

import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A private folder for spilled and converted data, removed on close. */
public final class Scratch implements AutoCloseable {
    private static final Pattern OWNED_FOLDER = Pattern.compile("(\\d{1,18})-\\d+");

    private final Path folder;

    private Scratch(Path folder) {
        this.folder = folder;
    }

    /** Also removes what crashed processes left under {@code root}. */
    public static Scratch under(Path root) {
        try {
            Files.createDirectories(root);
            try (Stream<Path> siblings = Files.list(root)) {
                siblings.filter(Scratch::isAbandoned).forEach(Scratch::delete);
            }
            return new Scratch(
                    Files.createTempDirectory(root, ProcessHandle.current().pid() + "-")
                            .toRealPath());
        } catch (IOException failure) {
            throw UserException.wrap(
                    "Cannot create a working folder in " + root,
                    "Set DRIFTSCOPE_HOME to a folder that you can write to.",
                    failure);
        }
    }

    private static boolean isAbandoned(Path folder) {
        Matcher name = OWNED_FOLDER.matcher(folder.getFileName().toString());
        return name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty();
    }

    private static void delete(Path folder) {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException | UncheckedIOException stillInUse) {
            // A later start finds the folder abandoned and tries again.
        }
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        delete(folder);
    }
}
