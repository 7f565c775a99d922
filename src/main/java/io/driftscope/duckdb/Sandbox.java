package io.driftscope.duckdb;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The database of one open table. DuckDB freezes its allowed folders at start, so a table that turns out to keep files
 * elsewhere gets a new database, and whatever the old one held is gone.
 */
public final class Sandbox implements AutoCloseable {
    private final Scratch scratch;
    private final Set<Path> allowed = new HashSet<>();
    private @Nullable Database database;

    /** Takes over {@code scratch}. Every path given to this class must be free of symbolic links. */
    public Sandbox(Scratch scratch, Path tableFolder) {
        this.scratch = scratch;
        allowed.add(scratch.folder());
        allowed.add(tableFolder);
    }

    public Database database() {
        if (database == null) {
            database = Database.open(allowed, scratch.folder().resolve("spill"));
        }
        return database;
    }

    public void allow(Collection<Path> folders) {
        List<Path> outside = folders.stream().filter(folder -> !covers(folder)).toList();
        if (allowed.addAll(outside)) {
            closeDatabase();
        }
    }

    private boolean covers(Path folder) {
        for (Path parent = folder; parent != null; parent = parent.getParent()) {
            if (allowed.contains(parent)) {
                return true;
            }
        }
        return false;
    }

    public Path scratchFolder() {
        return scratch.folder();
    }

    private void closeDatabase() {
        if (database != null) {
            database.close();
            database = null;
        }
    }

    @Override
    public void close() {
        closeDatabase();
        scratch.close();
    }
}
