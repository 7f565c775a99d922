package io.driftscope.rows;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.changes.RowLayout;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each column's NULLs, distinct values and range, at A and at B. All counts are exact. */
public record Profile(long rowsA, long rowsB, List<Line> lines) {
    private static final int COLUMNS_PER_QUERY = 12;

    /** A nested column has no distinct count and no range. */
    public record Figures(
            long nulls,
            OptionalLong distinct,
            @Nullable String minimum,
            @Nullable String maximum) {}

    public record Line(String column, Figures a, Figures b) {}

    private record Measured(long rows, List<Figures> columns) {}

    /** How much more of B is NULL than of A, as a fraction of the rows. */
    public double nullShift(Line line) {
        return (rowsA == 0 || rowsB == 0)
                ? 0
                : (double) line.b().nulls() / rowsB - (double) line.a().nulls() / rowsA;
    }

    /** Reads both sides in full. */
    public static Profile of(RowAccess access, Comparison comparison) {
        Profile profile = new Profile(0, 0, List.of());
        while (!profile.covers(comparison)) {
            profile = profile.extended(access, comparison);
        }
        return profile;
    }

    public boolean covers(Comparison comparison) {
        return lines.size() == comparison.schemaB().columns().size();
    }

    /** With the next few columns, so that a wide table can be profiled in short steps. */
    public Profile extended(RowAccess access, Comparison comparison) {
        RowLayout layout = access.layout(comparison);
        int width = layout.columns().size();
        access.progress().report("Profiling " + Plural.of(width, "column"), (double) lines.size() / width);
        List<RowColumn> columns =
                layout.columns().subList(lines.size(), Math.min(width, lines.size() + COLUMNS_PER_QUERY));
        Measured a = measure(access, layout, comparison.a(), columns);
        Measured b = measure(access, layout, comparison.b(), columns);
        return new Profile(
                a.rows(),
                b.rows(),
                Stream.concat(
                                lines.stream(),
                                IntStream.range(0, columns.size())
                                        .mapToObj(i -> new Line(
                                                columns.get(i).name(),
                                                a.columns().get(i),
                                                b.columns().get(i))))
                        .toList());
    }

    private static Measured measure(RowAccess access, RowLayout layout, Version version, List<RowColumn> columns) {
        String items = columns.stream()
                .map(column -> {
                    String value = column.in(RowColumn.ROW);
                    return ", count(*) - count(" + value + "), "
                            + (column.bound().field().type().isPrimitiveType()
                                    ? "count(DISTINCT " + value + "), " + Texts.of("min(" + value + ")") + ", "
                                            + Texts.of("max(" + value + ")")
                                    : "-1, NULL, NULL");
                })
                .collect(joining());
        String sql = "SELECT count(*)" + items + " FROM ("
                + access.rows(layout, version, access.slices(version), columns) + ")";
        return access.database()
                .query(sql, access.progress(), row -> {
                    List<Figures> figures = new ArrayList<>();
                    for (int at = 2; figures.size() < columns.size(); at += 4) {
                        long distinct = row.getLong(at + 1);
                        figures.add(new Figures(
                                row.getLong(at),
                                distinct < 0 ? OptionalLong.empty() : OptionalLong.of(distinct),
                                row.getString(at + 2),
                                row.getString(at + 3)));
                    }
                    return new Measured(row.getLong(1), figures);
                })
                .get(0);
    }
}
