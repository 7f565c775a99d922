package io.driftscope.findings.shape;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.table.BookkeepingColumns;
import io.driftscope.table.Comparison;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells the event time from load times and batch ids, by how the values of recent loads move. */
final class LoadedValues {
    private static final int MAX_LOADS = 5;
    /** Enough rows of each load to see its latest times, whatever the width of the table. */
    private static final long MAX_CELLS_A_LOAD = 400_000;
    /** With fewer loads, any column may be constant in each by chance. */
    private static final int MIN_LOADS = 3;
    /** A time that is missing more often than this does not date the rows. */
    private static final double MAX_UNDATED = 0.05;
    /** A property must hold in this share of the loads, which leaves room for one faulty load. */
    private static final double MOST_LOADS = 0.8;

    private static final Duration NEAR_COMMIT = Duration.ofHours(3);

    /** One column in the rows that one load wrote. Times are in seconds, and leave out the future. */
    private record Written(boolean isConstant, String hash, double timeShare, double latest) {}

    private final Workspace workspace;
    private final TableRows rows;
    private final List<Comparison> steps;
    private final List<TableColumn> columns;
    private final Map<TableColumn, List<Written>> written = new HashMap<>();

    /** @param recent the steps that wrote rows, oldest first */
    LoadedValues(Workspace workspace, TableRows rows, List<Comparison> recent, List<TableColumn> all) {
        this.workspace = workspace;
        this.rows = rows;
        this.columns = all.stream()
                .filter(column -> column.isTime()
                        || column.kind() == TableColumn.Kind.TEXT
                        || column.kind() == TableColumn.Kind.WHOLE)
                .toList();
        rows.expect(recent);
        List<Comparison> writing =
                recent.stream().filter(step -> rows.size(step).added() > 0).toList();
        this.steps = writing.subList(Math.max(0, writing.size() - MAX_LOADS), writing.size());
        if (!columns.isEmpty() && !steps.isEmpty()) {
            read();
        }
    }

    private void read() {
        long limit = MAX_CELLS_A_LOAD / columns.size();
        List<String> added = rows.some(
                steps.stream().map(step -> new TableRows.StepSide(step, true)).toList(), columns, limit);
        String loaded = IntStream.range(0, steps.size())
                .mapToObj(index -> "(SELECT " + index + " AS _step, " + secondsAt(steps.get(index))
                        + " AS _committed, * FROM (" + added.get(index) + "))")
                .collect(joining(" UNION ALL "));
        String figures = columns.stream()
                .map(column -> Sql.fill(
                        ", count(${value}) > 1 AND min(hash(${value})) = max(hash(${value})), min(hash(${value})),"
                                + " count(${time}) / count(*), max(CASE WHEN ${time} < _committed + 86400 THEN ${time} END)",
                        Map.of("value", column.slot(), "time", seconds(column))))
                .collect(joining());
        workspace.query("SELECT _step" + figures + " FROM (" + loaded + ") GROUP BY 1 ORDER BY 1", row -> {
            for (int index = 0; index < columns.size(); index++) {
                int at = 2 + 4 * index;
                written.computeIfAbsent(columns.get(index), column -> new ArrayList<>())
                        .add(new Written(
                                row.getBoolean(at),
                                row.getString(at + 1),
                                Workspace.numberOrZero(row, at + 2),
                                Workspace.numberOrZero(row, at + 3)));
            }
            return row.getInt(1);
        });
    }

    private static long secondsAt(Comparison step) {
        return step.b().committed().orElseThrow().getEpochSecond();
    }

    private static String seconds(TableColumn column) {
        if (column.isTime()) {
            return "epoch_ms(" + column.slot() + ") / 1000";
        }
        return column.type().isText()
                ? "CASE WHEN " + column.slot() + " LIKE '____-__-__%' THEN epoch(TRY_CAST(" + column.slot()
                        + " AS TIMESTAMP)) END"
                : "CAST(NULL AS DOUBLE)";
    }

    /** The columns that date most rows. */
    List<TableColumn> times() {
        return columns.stream()
                .filter(column -> of(column).stream().anyMatch(load -> load.timeShare() >= 1 - MAX_UNDATED))
                .toList();
    }

    /** Whether later loads mostly bring later times. */
    boolean advances(TableColumn column) {
        List<Written> loads = of(column);
        long rises = IntStream.range(1, loads.size())
                .filter(index ->
                        loads.get(index).latest() > loads.get(index - 1).latest())
                .count();
        return 2 * rises > loads.size() - 1;
    }

    /** The columns that say when, or in which batch, a row was written. */
    List<TableColumn> loadColumns() {
        List<TableColumn> times = times();
        boolean rewrites =
                steps.stream().filter(step -> rows.size(step).removed() > 0).count() * 2 > steps.size();
        return columns.stream()
                .filter(column -> {
                    if (BookkeepingColumns.describesLoad(column.name())) {
                        return true;
                    }
                    if (!times.contains(column)) {
                        return isNewInEachLoad(column) && (rewrites || ColumnNames.isBatch(column));
                    }
                    if (ColumnNames.isLoadTime(column)) {
                        return column.name().startsWith("_")
                                || times.size() > 1
                                || (rewrites && isNewInEachLoad(column));
                    }
                    if (isNewInEachLoad(column) && replacesAllRows()) {
                        return true;
                    }
                    // In a table that is only appended to, the one time of each load may well be its period.
                    return isNewInEachLoad(column)
                            && (rewrites || times.size() > 1)
                            && column.kind() == TableColumn.Kind.TIMESTAMP
                            && isNearCommits(column);
                })
                .toList();
    }

    /** Where each version holds only one day, that day is the run's, and the table is a current state. */
    private boolean replacesAllRows() {
        return steps.stream()
                        .filter(step ->
                                rows.size(step).removed() > 0 && rows.size(step).added() == rows.count(step.b()))
                        .count()
                >= MOST_LOADS * steps.size();
    }

    private boolean isNewInEachLoad(TableColumn column) {
        List<Written> loads = of(column);
        return loads.size() >= MIN_LOADS
                && loads.stream()
                                .filter(Written::isConstant)
                                .map(Written::hash)
                                .distinct()
                                .count()
                        >= MOST_LOADS * loads.size();
    }

    /** A time without a zone may be off by any zone's offset, but by the same each time. */
    private boolean isNearCommits(TableColumn column) {
        List<Written> loads = of(column);
        double[] leads = IntStream.range(0, loads.size())
                .mapToDouble(
                        index -> secondsAt(steps.get(index)) - loads.get(index).latest())
                .sorted()
                .toArray();
        double usual = leads[leads.length / 2];
        return Math.abs(usual) < Duration.ofHours(15).toSeconds()
                && Arrays.stream(leads)
                                .filter(lead -> Math.abs(lead - usual) < NEAR_COMMIT.toSeconds())
                                .count()
                        >= MOST_LOADS * leads.length;
    }

    private List<Written> of(TableColumn column) {
        return written.getOrDefault(column, List.of());
    }
}
