package io.driftscope.duckdb;

import io.driftscope.task.PrivateFiles;
import io.driftscope.task.PrivateFolder;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private, empty folder for spilled and converted data, removed on close. */
public final class Scratch implements AutoCloseable {
    private final PrivateFolder owned;
    private final Path folder;

    private Scratch(PrivateFolder owned) throws IOException {
        this.owned = owned;
        this.folder = PrivateFiles.createFolders(owned.path().resolve("files"));
    }

    /** Also removes what killed processes left under {@code root}. */
    public static Scratch under(Path root) {
        try {
            return new Scratch(PrivateFolder.in(Files.createDirectories(root)));
        } catch (IOException failure) {
            throw UserException.wrap(
                    "Cannot create a working folder in " + root,
                    "Set DRIFTSCOPE_HOME to a folder that you can write to.",
                    failure);
        }
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        owned.close();
    }
}
