package io.driftscope.findings.effect;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Fills in values that never arrived with those of earlier rows.
 *
 * @param isLost SQL over the slots for whether a row still lacks its value
 */
public record BorrowValues(
        OwnRows rows, List<TableColumn> identity, List<TableColumn> filled, String isLost, OwnRows donors)
        implements Correction {
    @Override
    public List<OwnRows> touched() {
        return List.of(rows);
    }

    @Override
    public List<TableColumn> reads() {
        return Slots.union(identity, filled);
    }

    @Override
    public Optional<Effect.Method> method() {
        return Optional.of(Effect.Method.EARLIER_VALUES);
    }

    @Override
    public String apply(String held, Undoing undoing, Draw draw) {
        String lent = undoing.donors(donors);
        return Sql.fill(
                """
                WITH marked AS NOT MATERIALIZED (
                    SELECT *, coalesce(${isLost}, false) AND ${id} IN (SELECT ${id} FROM ${own}) AS _lost FROM (${held})
                ),
                numbered AS (SELECT *, row_number() OVER (ORDER BY ${order}) AS _number FROM marked WHERE _lost)
                ${columns} FROM marked WHERE NOT _lost
                UNION ALL
                ${borrowed} FROM (SELECT *, ${donor} AS _donor FROM numbered) LEFT JOIN (SELECT _donor${values} FROM ${donors}) USING (_donor)""",
                Map.of(
                        "isLost", isLost,
                        "id", Slots.hashOf(identity),
                        "own", undoing.own(rows),
                        "held", held,
                        "order",
                                undoing.shape()
                                                .time()
                                                .map(time -> time.column().slot() + ", ")
                                                .orElse("")
                                        + Slots.hashOf(undoing.columns()),
                        "columns", undoing.select(Map.of()),
                        "borrowed",
                                undoing.select(filled.stream()
                                        .collect(toMap(column -> column, column -> "_lent" + column.position()))),
                        "donor", Undoing.donorOf("_number", lent, draw),
                        "values",
                                filled.stream()
                                        .map(column -> ", " + column.slot() + " AS _lent" + column.position())
                                        .collect(joining()),
                        "donors", lent));
    }
}
