package io.driftscope.findings.effect;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.shape.TableShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Puts back deleted rows, unless they have come back.
 *
 * @param identity the columns by which they are recognised
 * @param areCopies whether the table kept others like them, so that those do not show that they have come back
 */
public record RestoreRows(OwnRows rows, List<TableColumn> identity, boolean areCopies) implements Correction {
    public RestoreRows(OwnRows rows, TableShape shape) {
        this(rows, Undoing.identifying(shape, List.of()), false);
    }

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
        return Sql.fill(
                """
                WITH held AS NOT MATERIALIZED (${held})
                ${columns} FROM held
                UNION ALL
                ${restored} FROM ${own} WHERE ${areCopies} OR ${id} NOT IN (SELECT ${id} FROM held)""",
                Map.of(
                        "held",
                        held,
                        "areCopies",
                        Boolean.toString(areCopies),
                        "columns",
                        undoing.select(Map.of()),
                        "restored",
                        undoing.selectChanged(Map.of()),
                        "own",
                        undoing.own(rows),
                        "id",
                        Slots.hashOf(identity)));
    }
}
