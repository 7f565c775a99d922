package io.driftscope.compute.changes;

import io.driftscope.compute.LruCache;
import io.driftscope.duckdb.Database;
import io.driftscope.table.Comparison;
import java.util.List;
import java.util.function.Supplier;

/** Keeps the last few change sets of one database, so that paging, filtering and explaining find them ready. */
public final class ChangeStore {
    private static final int MAX_KEPT = 3;

    /** @param joined for a set with lookups, its columns and time zone; otherwise empty */
    record Key(Comparison step, Comparison layout, Matching matching, List<Object> joined) {}

    private final Database database;
    private final LruCache<Key, ChangeSet> changeSets = new LruCache<>(ChangeSet::drop);

    public ChangeStore(Database database) {
        this.database = database;
    }

    public boolean isIn(Database current) {
        return database.equals(current);
    }

    ChangeSet get(Key key, Supplier<ChangeSet> find) {
        return changeSets.get(key, () -> {
            changeSets.evictWhile(() -> changeSets.size() >= MAX_KEPT);
            return find.get();
        });
    }
}
