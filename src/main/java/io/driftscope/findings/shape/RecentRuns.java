package io.driftscope.findings.shape;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.table.Comparison;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the last few steps before the sample wrote the table. */
final class RecentRuns {
    /** Rows are compared for this many cells of each side at most. */
    private static final long MAX_CELLS = 4_000_000;
    /** A key that fewer than this share of unchanged rows keep is dealt out anew at each run, as a row number is. */
    private static final double KEPT = 0.9;

    private static final int MAX_COMPARED_STEPS = 3;

    private final Workspace workspace;
    private final TableRows rows;
    private final List<Comparison> steps;
    private final long tableRows;

    /** @param steps oldest first; none starts from the empty table */
    RecentRuns(Workspace workspace, TableRows rows, List<Comparison> steps, long tableRows) {
        this.workspace = workspace;
        this.rows = rows;
        this.steps = steps;
        this.tableRows = tableRows;
    }

    int count() {
        return steps.size();
    }

    /** The median number of rows that a step adds to the data files, net of those that it removes. */
    double typicalGrowth() {
        return median(steps.stream().map(rows::size).mapToDouble(size -> size.added() - size.removed()));
    }

    boolean rewritesMostRows() {
        return median(steps.stream().mapToDouble(step -> rows.size(step).removed())) > 0.5 * tableRows;
    }

    /** The share of the gaps between steps that are a multiple of the usual one. */
    double evenShare() {
        double[] gaps = steps.stream()
                .mapToDouble(step -> Duration.between(
                                step.a().committed().orElseThrow(),
                                step.b().committed().orElseThrow())
                        .toMillis())
                .toArray();
        double usual = Math.max(1, median(Arrays.stream(gaps)));
        return Arrays.stream(gaps)
                        .map(gap -> gap / usual)
                        .filter(times -> times > 0.5 && Math.abs(times - Math.rint(times)) < 0.2)
                        .count()
                / (double) Math.max(1, gaps.length);
    }

    /** Whether rows that a step rewrites unchanged come back under another value of this column. */
    boolean regenerates(TableColumn id, List<TableColumn> content) {
        return overRewrites(
                        Slots.union(content, List.of(id)),
                        Sql.fill("""
                                SELECT avg(CAST(a.id <> b.id AS INTEGER))
                                FROM (SELECT ${content} AS row, min(${id}) AS id FROM removed GROUP BY 1) AS a
                                JOIN (SELECT ${content} AS row, min(${id}) AS id FROM added GROUP BY 1) AS b USING (row)""", Map.of("content", Slots.hashOf(content), "id", id.slot())))
                > 1 - KEPT;
    }

    /** The share of the table's rows whose values in these columns a typical step replaces. */
    double changedShare(List<TableColumn> columns) {
        String row = Slots.hashOf(columns);
        return rewritesMostRows()
                ? overRewrites(
                        columns,
                        "SELECT avg(CAST(" + row + " NOT IN (SELECT " + row + " FROM removed) AS INTEGER)) FROM added")
                : 0;
    }

    /** The median of a query's one number over the last steps that rewrote rows, or 0. It reads {@code removed} and {@code added}. */
    private double overRewrites(List<TableColumn> columns, String query) {
        List<Comparison> rewrites = steps.stream()
                .filter(step -> rows.size(step).removed() > 0 && rows.size(step).added() > 0)
                .toList();
        List<String> sides = rows.some(
                rewrites.stream()
                        .skip(Math.max(0, rewrites.size() - MAX_COMPARED_STEPS))
                        .flatMap(step ->
                                Stream.of(new TableRows.StepSide(step, false), new TableRows.StepSide(step, true)))
                        .toList(),
                columns,
                MAX_CELLS / columns.size());
        return median(IntStream.range(0, sides.size() / 2)
                .mapToDouble(step -> workspace.one(
                        "WITH removed AS (" + sides.get(2 * step) + "), added AS (" + sides.get(2 * step + 1) + ") "
                                + query,
                        row -> Workspace.numberOrZero(row, 1))));
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    }
}
