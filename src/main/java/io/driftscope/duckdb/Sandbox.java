package io.driftscope.duckdb;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The database of one open table, and of the tables that are read beside it. DuckDB fixes its allowed folders at start,
 * so a table that turns out to keep files elsewhere gets a new database, and whatever the old one held is gone.
 */
public final class Sandbox implements AutoCloseable {
    private final Scratch scratch;
    private final MemoryBudget budget;
    private final CacheGroup caches = new CacheGroup();
    private final Set<Path> allowed = new HashSet<>();
    private final AtomicLong files = new AtomicLong();
    private @Nullable Database database;

    Sandbox(Scratch scratch, Optional<Path> tableFolder, MemoryBudget budget) {
        this.budget = budget;
        this.scratch = scratch;
        allowed.add(scratch.folder());
        tableFolder.ifPresent(allowed::add);
    }

    public Database database() {
        if (database == null) {
            database = Database.open(allowed, scratch.folder().resolve("spill"), budget, caches);
        }
        return database;
    }

    public CacheGroup caches() {
        return caches;
    }

    /** The paths must be free of symbolic links. */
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

    /** A name in the scratch folder that no other reader of this sandbox gets. */
    public Path newScratchFile(String ending) {
        return scratch.folder().resolve(files.incrementAndGet() + ending);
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
