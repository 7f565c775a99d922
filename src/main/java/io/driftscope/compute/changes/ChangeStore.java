package io.driftscope.compute.changes;

import io.driftscope.duckdb.Database;
import io.driftscope.table.Comparison;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Keeps the last few change sets of one database, so that paging, filtering and explaining find them ready. */
public final class ChangeStore {
    private static final int MAX_KEPT = 3;

    /** The last part is whatever else a joined set depends on. */
    record Key(Comparison step, Comparison layout, Matching matching, List<Object> joined) {}

    private final Database database;
    private final Map<Key, ChangeSet> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);

    public ChangeStore(Database database) {
        this.database = database;
    }

    public boolean isIn(Database current) {
        return database.equals(current);
    }

    ChangeSet get(Key key, Supplier<ChangeSet> find) {
        ChangeSet known = leastRecentFirst.get(key);
        if (known != null) {
            return known;
        }
        for (Iterator<ChangeSet> kept = leastRecentFirst.values().iterator();
                leastRecentFirst.size() >= MAX_KEPT;
                kept.remove()) {
            kept.next().drop();
        }
        ChangeSet found = find.get();
        leastRecentFirst.put(key, found);
        return found;
    }
}
