package io.driftscope.compute.changes;

import static java.util.stream.Collectors.joining;

import io.driftscope.scan.Slice;
import io.driftscope.scan.SliceSplit;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.stream.IntStream;

/** Looks the changed keys up in the whole table, reading its key columns alone. */
public final class KeyCopies {
    private final RowAccess access;
    private final ChangeSet changes;
    private final List<String> keys;

    /** The changes must have a key. */
    public KeyCopies(RowAccess access, ChangeSet changes) {
        this.access = access;
        this.changes = changes;
        this.keys = IntStream.range(0, changes.keyPaths().size())
                .mapToObj(ChangeSet::key)
                .toList();
    }

    /** How many of the changed keys occur more than once in A or in B. */
    public long repeated() {
        return access.database()
                .number("SELECT count(*) FROM " + table() + " WHERE _inA > 1 OR _inB > 1", access.progress());
    }

    /** A join that gives each of the changes' rows {@code _inA} and {@code _inB}, its key's copies on either side. */
    String join() {
        return " JOIN " + table() + " copies ON " + sameKey("copies", changes.table());
    }

    private String table() {
        return changes.derive(KeyCopies.class, this::query, access.progress());
    }

    private String query() {
        access.progress().report("Looking the keys up", Progress.UNKNOWN);
        Comparison comparison = changes.comparison();
        SliceSplit split = candidates();
        String rows = String.join(
                " UNION ALL ",
                keysOf(comparison.a(), split.onlyA(), 1, 0),
                keysOf(comparison.b(), split.onlyB(), 0, 1),
                keysOf(comparison.b(), split.shared(), 1, 1));
        return "SELECT " + String.join(", ", keys) + ", sum(_a) AS _inA, sum(_b) AS _inB FROM (" + rows
                + ") whole SEMI JOIN " + changes.table() + " ON " + sameKey("whole", changes.table()) + " GROUP BY ALL";
    }

    /** Files whose bounds exclude every changed key are passed over. */
    private SliceSplit candidates() {
        Comparison comparison = changes.comparison();
        RowPath first = changes.keyPaths().get(0);
        record Range(long changes, long keys, String low, String high) {}
        Range range = access.database()
                .query(
                        "SELECT count(*), count(_k0), CAST(min(_k0) AS VARCHAR), CAST(max(_k0) AS VARCHAR) FROM "
                                + changes.table(),
                        access.progress(),
                        row -> new Range(
                                row.getLong(1),
                                row.getLong(2),
                                String.valueOf(row.getString(3)),
                                String.valueOf(row.getString(4))))
                .get(0);
        if (range.changes() == 0) {
            return new SliceSplit(List.of(), List.of(), List.of());
        }
        if (range.keys() < range.changes() || !first.fields().isEmpty() || comparison.isAcrossTables()) {
            return access.split(comparison);
        }
        BoundColumn column = first.column().bound().b();
        return SliceSplit.of(
                access.slicesWithin(comparison.a(), column, range.low(), range.high()),
                access.slicesWithin(comparison.b(), column, range.low(), range.high()),
                RowAccess.sharesRows(comparison, changes.layout()));
    }

    private String keysOf(Version version, List<Slice> slices, int inA, int inB) {
        List<RowPath> paths = changes.keyPaths();
        return IntStream.range(0, paths.size())
                        .mapToObj(i -> paths.get(i).in(RowColumn.ROW) + " AS " + keys.get(i))
                        .collect(joining(", ", "SELECT ", ""))
                + ", " + inA + " AS _a, " + inB + " AS _b FROM ("
                + access.rows(
                        changes.layout(),
                        version,
                        slices,
                        paths.stream().map(RowPath::column).distinct().toList())
                + ")";
    }

    private String sameKey(String left, String right) {
        return keys.stream()
                .map(key -> left + "." + key + " IS NOT DISTINCT FROM " + right + "." + key)
                .collect(joining(" AND "));
    }
}
