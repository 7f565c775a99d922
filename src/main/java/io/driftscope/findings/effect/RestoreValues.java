package io.driftscope.findings.effect;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Slots;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives updated rows their old values back, unless a later run has. A measure that was nudged since keeps the nudge.
 *
 * @param identity the columns by which the rows are recognised. None is among the restored ones
 * @param factor what a change of unit multiplied the values by, and so their later nudges too; otherwise 1
 */
public record RestoreValues(OwnRows rows, List<TableColumn> restored, List<TableColumn> identity, double factor)
        implements Correction {
    @Override
    public List<OwnRows> touched() {
        return List.of(rows);
    }

    @Override
    public List<TableColumn> reads() {
        return identity;
    }

    @Override
    public Optional<Effect.Method> method() {
        return Optional.empty();
    }

    @Override
    public String apply(String held, Undoing undoing, Draw draw) {
        List<TableColumn> wanted =
                restored.stream().filter(undoing.columns()::contains).toList();
        if (wanted.isEmpty()) {
            return held;
        }
        Map<TableColumn, String> values = new HashMap<>();
        wanted.forEach(column ->
                values.put(column, value(column, undoing.shape().measures().contains(column))));
        // Without a key, rows that differ only in the restored columns are told apart by what they were changed to.
        boolean byValues = !identity.equals(undoing.shape().key());
        List<TableColumn> labels = Slots.except(wanted, undoing.shape().measures());
        return Sql.fill(
                """
                WITH changed AS (
                    SELECT DISTINCT ON (_id, _copy) * FROM (
                        SELECT ${newId} AS _id, row_number() OVER (PARTITION BY _id, _load ORDER BY ${newOrder}) AS _copy, _load${values}
                        FROM ${own}
                    ) ORDER BY _load
                ),
                marked AS NOT MATERIALIZED (SELECT *, ${id} AS _id FROM (${held}))
                ${columns} FROM marked ANTI JOIN changed USING (_id)
                UNION ALL
                ${restored} FROM (
                    SELECT *, row_number() OVER (PARTITION BY _id ORDER BY ${order}) AS _copy FROM marked SEMI JOIN changed USING (_id)
                ) LEFT JOIN changed USING (_id, _copy)""",
                Map.of(
                        "newId",
                                Slots.hash(Slots.union(identity, byValues ? labels : List.of()).stream()
                                        .map(UpdateKind::after)
                                        .toList()),
                        "id", Slots.hashOf(Slots.union(identity, byValues ? labels : List.of())),
                        "newOrder", wanted.stream().map(UpdateKind::after).collect(joining(", ")),
                        "order", String.join(", ", Slots.of(wanted)),
                        "values",
                                wanted.stream()
                                        .map(column -> ", " + column.slot() + " AS _old" + column.position() + ", "
                                                + UpdateKind.after(column))
                                        .collect(joining()),
                        "own", undoing.own(rows),
                        "held", held,
                        "columns", undoing.select(Map.of()),
                        "restored", undoing.select(values)));
    }

    private String value(TableColumn column, boolean isMeasure) {
        String nudged = factor == 1 ? "${now} - ${new} + ${old}" : "${old} + (${now} - ${new}) / " + factor;
        return Sql.fill(
                "CASE WHEN _load IS NULL THEN ${now} WHEN ${now} IS NOT DISTINCT FROM ${new} THEN ${old}"
                        + (isMeasure
                                ? " WHEN abs(CAST(${now} AS DOUBLE) - ${new}) < abs(CAST(${now} AS DOUBLE) - ${old}) THEN TRY(CAST("
                                        + nudged + " AS ${type}))"
                                : "")
                        + " ELSE ${now} END",
                Map.of(
                        "now",
                        column.slot(),
                        "new",
                        UpdateKind.after(column),
                        "old",
                        "_old" + column.position(),
                        "type",
                        column.type().name()));
    }
}
