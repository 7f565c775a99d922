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
 * Takes out rows that should not have been added.
 *
 * @param identity the columns by which they are recognised
 * @param keepsOne whether they are copies, so that one row of each identity stays
 * @param usualShare the share of them that the loads would have brought anyway, and by how much that varies
 */
public record RemoveRows(OwnRows rows, List<TableColumn> identity, boolean keepsOne, Optional<Uncertain> usualShare)
        implements Correction {
    public static RemoveRows all(OwnRows rows, TableShape shape) {
        return new RemoveRows(rows, Undoing.identifying(shape, List.of()), false, Optional.empty());
    }

    public static RemoveRows copies(OwnRows rows, List<TableColumn> identity) {
        return new RemoveRows(rows, identity, true, Optional.empty());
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
        return usualShare.map(share -> Effect.Method.USUAL_VOLUME);
    }

    @Override
    public String apply(String held, Undoing undoing, Draw draw) {
        TableShape shape = undoing.shape();
        String id = identity.equals(shape.key()) ? shape.keyHash(TableColumn::slot) : Slots.hashOf(identity);
        return Sql.fill(
                """
                WITH surplus AS (SELECT ${id} AS _id, count(*) AS _surplus FROM ${own} GROUP BY 1 HAVING ${chosen}),
                marked AS NOT MATERIALIZED (FROM (SELECT *, ${id} AS _id FROM (${held})) LEFT JOIN surplus USING (_id))
                ${columns} FROM marked WHERE _surplus IS NULL
                UNION ALL
                ${columns} FROM marked WHERE _surplus IS NOT NULL
                QUALIFY row_number() OVER (PARTITION BY _id ORDER BY ${addedLast}, ${row}) <= greatest(${kept}, count(*) OVER (PARTITION BY _id) - _surplus)""",
                Map.of(
                        "id",
                        id,
                        "own",
                        undoing.own(rows),
                        "chosen",
                        usualShare
                                .map(share -> "hash(_id, " + draw.position() + ") % 1000 >= "
                                        + Math.round(1000 * share.at(draw)))
                                .orElse("true"),
                        "held",
                        held,
                        "columns",
                        undoing.select(Map.of()),
                        "addedLast",
                        compared(undoing) + " IN (SELECT " + compared(undoing) + " FROM " + undoing.own(rows) + ")",
                        "row",
                        Slots.hashOf(undoing.columns()),
                        "kept",
                        keepsOne ? "1" : "0"));
    }

    private static String compared(Undoing undoing) {
        return Slots.hashOf(undoing.columns().stream()
                .filter(undoing.shape().compared()::contains)
                .toList());
    }
}
