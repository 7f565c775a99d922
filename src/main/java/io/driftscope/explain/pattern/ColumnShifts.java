package io.driftscope.explain.pattern;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.ChangeSet;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.explain.ExplainContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the question's changes did to each column.
 *
 * @param shifts only for the columns that an update changed, or that an insert left NULL
 */
public record ColumnShifts(long updates, long inserts, List<Shift> shifts) {
    private static final int MAX_RELABELS = 3;
    private static final int TESTS_PER_QUERY = 450;

    /**
     * One column.
     *
     * @param relabel for a category that was updated, its commonest step from one value to another
     */
    record Shift(String column, long updated, long nulled, long insertedNull, Optional<Relabel> relabel) {}

    record Relabel(String from, String to, long rows) {}

    public static ColumnShifts read(RowAccess access, ExplainContext context) {
        ChangeSet changes = context.changes(access);
        String rows = "FROM (" + access.ask(changes, context.question()).changes(Optional.empty())
                + (changes.isJoined()
                        ? ") SEMI JOIN (SELECT rowid AS _change FROM " + changes.table() + " WHERE " + ChangeSet.LOOKUP
                                + " IS NULL) USING (_change)"
                        : ")");
        List<RowColumn> columns = changes.compared().stream()
                .filter(column -> !column.isLookedUp())
                .toList();
        List<String> tests = new ArrayList<>(List.of(ChangeKind.UPDATED.test(), ChangeKind.INSERTED.test()));
        for (RowColumn column : columns) {
            String before = column.in(RowColumn.BEFORE);
            String after = column.in(RowColumn.AFTER);
            tests.add(ChangeKind.UPDATED.test() + " AND " + before + " IS DISTINCT FROM " + after);
            tests.add(ChangeKind.UPDATED.test() + " AND " + before + " IS NOT NULL AND " + after + " IS NULL");
            tests.add(ChangeKind.INSERTED.test() + " AND " + after + " IS NULL");
        }
        long[] counts = count(access, tests, rows);
        List<Shift> shifts = new ArrayList<>();
        int relabels = 0;
        for (int i = 0; i < columns.size(); i++) {
            RowColumn column = columns.get(i);
            long updated = counts[2 + (3 * i)];
            long nulled = counts[3 + (3 * i)];
            boolean isCategory = updated > nulled && column.type().isText() && relabels++ < MAX_RELABELS;
            if (updated > 0 || counts[4 + (3 * i)] > 0) {
                shifts.add(new Shift(
                        column.name(),
                        updated,
                        nulled,
                        counts[4 + (3 * i)],
                        isCategory ? relabel(access, column, columns, rows) : Optional.empty()));
            }
        }
        return new ColumnShifts(counts[0], counts[1], List.copyOf(shifts));
    }

    /** A few hundred at a time, because DuckDB's time to plan a query grows with the square of its aggregates. */
    private static long[] count(RowAccess access, List<String> tests, String rows) {
        long[] counts = new long[tests.size()];
        for (int start = 0; start < tests.size(); start += TESTS_PER_QUERY) {
            List<String> some = tests.subList(start, Math.min(tests.size(), start + TESTS_PER_QUERY));
            long[] found = access.database()
                    .query(
                            some.stream()
                                    .map(test -> "coalesce(count_if(" + test + "), 0)")
                                    .collect(joining(", ", "SELECT ", " " + rows)),
                            access.progress(),
                            row -> {
                                long[] values = new long[some.size()];
                                for (int i = 0; i < values.length; i++) {
                                    values[i] = row.getLong(i + 1);
                                }
                                return values;
                            })
                    .get(0);
            System.arraycopy(found, 0, counts, start, found.length);
        }
        return counts;
    }

    /** A status that changes along with an amount is part of a restatement, and no relabelling. */
    private static Optional<Relabel> relabel(RowAccess access, RowColumn column, List<RowColumn> all, String rows) {
        String sameAmounts = all.stream()
                .filter(other ->
                        other.type().isFloating() || other.type().name().startsWith("DECIMAL"))
                .map(other ->
                        " AND " + other.in(RowColumn.BEFORE) + " IS NOT DISTINCT FROM " + other.in(RowColumn.AFTER))
                .collect(joining());
        String before = column.in(RowColumn.BEFORE);
        String after = column.in(RowColumn.AFTER);
        return access
                .database()
                .query(
                        "SELECT " + before + ", " + after + ", count(*) " + rows + " WHERE " + before + " <> " + after
                                + sameAmounts + " GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 1",
                        access.progress(),
                        row -> new Relabel(row.getString(1), row.getString(2), row.getLong(3)))
                .stream()
                .findFirst();
    }

    /** The columns that at least this share of the updates changed. */
    public List<String> updatedIn(double share) {
        return shifts.stream()
                .filter(shift -> shift.updated() > 0 && shift.updated() >= share * updates)
                .map(Shift::column)
                .toList();
    }
}
