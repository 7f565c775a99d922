package io.driftscope.scd2;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.question.Question;
import io.driftscope.rows.Texts;
import io.driftscope.table.Scd2Columns;
import io.driftscope.task.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A question's metrics over validity time. Its dimensions are left out. */
public record ValiditySeries(Grain grain, List<Point> points, Cost cost) {
    /**
     * Hand-made tables start their first versions at a placeholder date such as 1900-01-01, which would flatten any
     * chart.
     */
    private static final Instant MIN_REAL_START = Instant.parse("1971-01-01T00:00:00Z");

    /** The values follow the order of the metrics. */
    public record Point(Instant at, List<@Nullable String> values) {}

    /** The first and the last time at which anything changes. */
    public record Span(Instant first, Instant last) {}

    /** Empty if no version has a start. */
    public static Optional<Span> span(TableSession session, Scd2Table history, Progress progress) {
        return session.withRows(
                history.columns().zone(),
                progress,
                access -> access.database()
                        .query(
                                "SELECT coalesce(min(_at) FILTER (_at >= " + Scd2Columns.micros(MIN_REAL_START)
                                        + "), max(_at)) AS _first, max(_at) AS _last FROM (SELECT unnest([_start, _end]) AS _at FROM ("
                                        + new VersionRows(access, history, List.of()).all(List.of()) + ")) WHERE _at < "
                                        + Scd2Columns.micros(Scd2Columns.FAR_FUTURE),
                                progress,
                                row -> {
                                    Optional<Instant> last = VersionRows.instant(row, "_last");
                                    return VersionRows.instant(row, "_first")
                                            .map(first -> new Span(first, last.orElseThrow()));
                                })
                        .get(0));
    }

    /** Reads the table once, whatever the number of points. */
    public static ValiditySeries of(
            TableSession session, Scd2Table history, Question question, Span span, Grain grain, Progress progress) {
        List<Instant> instants = grain.instants(span.first(), span.last(), question.zone());
        return session.withRows(question.zone(), progress, access -> {
            VersionRows versions = new VersionRows(access, history, List.of());
            List<String> metrics = access.overRows(
                    versions.keyed().layout(), question.with(Question.Part.DIMENSION, List.of()), Question.Part.METRIC);
            String values = metrics.stream().map(Texts::of).collect(joining(", "));
            List<String> read = new ArrayList<>(versions.keyed().columnsIn(values).stream()
                    .map(column -> column.in(RowColumn.ROW))
                    .toList());
            read.add(versions.keyed().passes(question) + " AS _passes");
            String rows = "(SELECT *, coalesce(_end, " + Long.MAX_VALUE + ") AS _until FROM (" + versions.all(read)
                    + ") WHERE _passes AND NOT _dead)";
            String times = "(SELECT CAST(unnest(string_split('"
                    + instants.stream()
                            .map(time -> Long.toString(Scd2Columns.micros(time)))
                            .collect(joining(",")) + "', ',')) AS BIGINT) AS _at)";
            Map<Long, List<@Nullable String>> found = new HashMap<>();
            access.database()
                    .query(
                            "SELECT _at, " + values + " FROM " + rows + " JOIN " + times
                                    + " ON _start <= _at AND _until > _at GROUP BY _at",
                            progress,
                            row -> Map.entry(row.getLong(1), Texts.read(row, 2, metrics.size())))
                    .forEach(point -> found.put(point.getKey(), point.getValue()));
            List<@Nullable String> withoutRows = access.database()
                    .query(
                            "SELECT " + values + " FROM " + rows + " WHERE false",
                            progress,
                            row -> Texts.read(row, 1, metrics.size()))
                    .get(0);
            return new ValiditySeries(
                    grain,
                    instants.stream()
                            .map(time -> new Point(time, found.getOrDefault(Scd2Columns.micros(time), withoutRows)))
                            .toList(),
                    access.cost());
        });
    }
}
