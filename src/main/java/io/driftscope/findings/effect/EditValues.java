package io.driftscope.findings.effect;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Detail;
import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.shape.TableShape;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Recomputes columns in rows that were loaded wrong: scales them back, respells them or moves their times.
 *
 * @param identity the columns by which the rows are recognised
 * @param values for each draw, SQL over the slots for each column that is recomputed
 * @param stillWrong SQL over a row's slots and, with {@code _loaded} in front, those that it was loaded with
 */
public record EditValues(
        OwnRows rows,
        List<TableColumn> identity,
        List<TableColumn> edited,
        Function<Draw, Map<TableColumn, String>> values,
        String stillWrong,
        Optional<Effect.Method> method)
        implements Correction {
    /**
     * Divides a measure by a factor.
     *
     * @param factor its logarithm is what is uncertain
     */
    public static EditValues scaledBack(
            OwnRows rows, TableShape shape, TableColumn column, double factor, Optional<Double> error) {
        return new EditValues(
                rows,
                Undoing.identifying(shape, List.of(column)),
                List.of(column),
                draw -> Map.of(
                        column,
                        "TRY_"
                                + Sql.cast(
                                        column.slot() + " / CAST("
                                                + factor * Math.exp(draw.deviation() * error.orElse(0.0))
                                                + " AS DOUBLE)",
                                        column.type().name())),
                Sql.fill(
                        "abs(${now} - CAST(${loaded} AS DOUBLE)) <= abs(${now} - ${loaded} / ${factor})",
                        Map.of(
                                "now",
                                column.slot(),
                                "loaded",
                                "_loaded" + column.slot(),
                                "factor",
                                Double.toString(factor))),
                error.map(known -> Effect.Method.SCALED_BACK));
    }

    public static EditValues respelled(
            OwnRows rows, TableShape shape, TableColumn column, List<Detail.Spellings.Spelling> changes) {
        String former = changes.stream()
                .map(change -> " WHEN " + column.literal(change.to()) + " THEN " + column.literal(change.from()))
                .collect(joining("", "CASE " + column.slot(), " ELSE " + column.slot() + " END"));
        return new EditValues(
                rows,
                Undoing.identifying(shape, List.of(column)),
                List.of(column),
                draw -> Map.of(column, former),
                "true",
                Optional.empty());
    }

    public static EditValues movedBack(
            OwnRows rows, TableShape shape, TableColumn column, Duration offset, boolean exact) {
        String interval = "to_seconds(" + -offset.toSeconds() + ")";
        Map<TableColumn, String> moved = shape.time()
                .filter(time -> time.column().equals(column))
                .map(time -> time.movedBy(interval))
                .orElseGet(() -> Map.of(
                        column,
                        Sql.cast(column.slot() + " + " + interval, column.type().name())));
        return new EditValues(
                rows,
                Undoing.identifying(shape, moved.keySet()),
                List.copyOf(moved.keySet()),
                draw -> moved,
                column.slot() + " = _loaded" + column.slot(),
                exact ? Optional.empty() : Optional.of(Effect.Method.SCALED_BACK));
    }

    @Override
    public List<OwnRows> touched() {
        return List.of(rows);
    }

    @Override
    public List<TableColumn> reads() {
        return Slots.union(identity, edited);
    }

    @Override
    public String apply(String held, Undoing undoing, Draw draw) {
        Map<TableColumn, String> replaced = new HashMap<>();
        values.apply(draw)
                .forEach((column, value) -> replaced.put(
                        column,
                        "CASE WHEN _own AND " + stillWrong + " THEN " + value + " ELSE " + column.slot() + " END"));
        // Without a key, only the values themselves tell these rows from others that are like them.
        String id = Slots.hashOf(identity.equals(undoing.shape().key()) ? identity : reads());
        return Sql.fill(
                """
                ${columns} FROM (SELECT *, ${id} AS _id FROM (${held}))
                LEFT JOIN (SELECT DISTINCT ON (_id) ${id} AS _id, true AS _own${loaded} FROM ${own}) USING (_id)""",
                Map.of(
                        "columns", undoing.select(replaced),
                        "id", id,
                        "held", held,
                        "loaded",
                                edited.stream()
                                        .map(column -> ", " + column.slot() + " AS _loaded" + column.slot())
                                        .collect(joining()),
                        "own", undoing.own(rows)));
    }
}
