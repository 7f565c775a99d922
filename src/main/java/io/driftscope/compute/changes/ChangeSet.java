package io.driftscope.compute.changes;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.LruCache;
import io.driftscope.duckdb.Database;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The net row changes between two versions, in a table of DuckDB's: a row for each change, in the order of the key,
 * with {@link #KIND}, {@link #COPY}, the key, and each column {@linkplain RowColumn#BEFORE before} and after.
 */
public final class ChangeSet {
    /** The name of a {@link ChangeKind}. */
    public static final String KIND = "_kind";
    /** Numbers the changes of one key, from 1. */
    public static final String COPY = "_copy";

    /** Only in a {@linkplain #isJoined joined} set: the position of the lookup that changed, or NULL if the row itself did. */
    public static final String LOOKUP = "_lookup";

    private static final int MAX_DERIVED = 8;

    private final Database database;
    private final String table;
    private final Comparison comparison;
    private final RowLayout layout;
    private final List<RowPath> key;
    private final List<RowColumn> compared;
    private final LruCache<Object, String> derived;

    ChangeSet(
            Database database,
            String table,
            Comparison comparison,
            RowLayout layout,
            List<RowPath> key,
            List<RowColumn> compared) {
        this.database = database;
        this.table = table;
        this.comparison = comparison;
        this.layout = layout;
        this.key = key;
        this.compared = compared;
        this.derived = new LruCache<>(database::drop);
    }

    /** The name of the key's column at this position. */
    public static String key(int position) {
        return "_k" + position;
    }

    /** SQL that selects the key from the {@linkplain RowColumn#ROW row's columns}, under those names. */
    static String keyItems(List<RowPath> key) {
        return IntStream.range(0, key.size())
                .mapToObj(i -> key.get(i).in(RowColumn.ROW) + " AS " + key(i))
                .collect(joining(", "));
    }

    /** Its {@code rowid} identifies a change. */
    public String table() {
        return table;
    }

    public Comparison comparison() {
        return comparison;
    }

    public RowLayout layout() {
        return layout;
    }

    public List<RowPath> keyPaths() {
        return key;
    }

    /** Whether it has lookups' columns and changes too. */
    public boolean isJoined() {
        return layout.comparison().hasLookups();
    }

    /** The columns that are not ignored. */
    public List<RowColumn> compared() {
        return compared;
    }

    /** A table worked out from the changes. The last few are kept, by what they are for, and go with the changes. */
    public String derive(Object purpose, Supplier<String> query, Progress progress) {
        String found = derived.get(purpose, () -> {
            String name = database.newTableName("derived");
            database.execute("CREATE TABLE " + name + " AS " + query.get(), progress);
            return name;
        });
        derived.evictWhile(() -> derived.size() > MAX_DERIVED);
        return found;
    }

    void drop() {
        derived.values().forEach(database::drop);
        database.drop(table);
    }
}
