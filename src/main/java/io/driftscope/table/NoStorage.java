package io.driftscope.table;

import io.driftscope.task.UserException;
import java.nio.file.Path;
import java.util.Optional;

/** The storage of a table that is known through an engine alone. */
record NoStorage(String table) implements TableStorage {
    @Override
    public Optional<Path> find(String recordedPath) {
        return Optional.empty();
    }

    @Override
    public Path resolve(String recordedPath) {
        throw new UserException(
                "The files of " + table + " cannot be read: it was opened through an engine.",
                "Add its catalog to read them here.");
    }
}
