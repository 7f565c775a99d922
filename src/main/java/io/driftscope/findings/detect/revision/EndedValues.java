package io.driftscope.findings.detect.revision;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.TableShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Counts the rows of labels that a load took out of a table altogether, by deleting or renaming them. */
record EndedValues(TableHistory history) {
    /** A value with fewer rows may end with one edit by hand. */
    static final int MIN_ROWS = 5;
    /** A value has ended if it is left with less than this share of the rows that it lost. */
    private static final double LEFT = 0.1;

    /** For deletes, in the label where they are most. */
    double rows(Revisions revisions, Load load) {
        TableShape shape = history.shape();
        List<TableColumn> labels = Slots.except(shape.labels(), shape.measures()).stream()
                .filter(label -> revisions.kind() == RowKind.DELETED
                        || (revisions.updates().contains(UpdateKind.EDITED)
                                && revisions.column().equals(Optional.of(label))))
                .toList();
        if (labels.isEmpty()) {
            return 0;
        }
        String values = Slots.unpivot(
                labels.stream().map(label -> Slots.hashOf(List.of(label))).toList());
        return history.cache()
                .get(
                        "ended values of " + load.id() + Slots.of(labels) + revisions.kind(),
                        Double.class,
                        () -> history.workspace()
                                .one(
                                        Sql.fill(
                                                """
                                WITH lost AS (SELECT _item, _value, count(*) AS n FROM (SELECT ${values} ${changes}) GROUP BY ALL HAVING n >= ${rows}),
                                kept AS (SELECT _item, _value, count(*) AS n FROM (SELECT ${values} FROM (${held})) SEMI JOIN lost USING (_item, _value) GROUP BY ALL)
                                SELECT coalesce(max(n), 0) FROM (
                                  SELECT sum(lost.n) AS n FROM lost LEFT JOIN kept USING (_item, _value)
                                  WHERE coalesce(kept.n, 0) < ${left} * lost.n GROUP BY _item)""",
                                                Map.of(
                                                        "values", values,
                                                        "changes",
                                                                history.sampled(new OwnRows(
                                                                        List.of(load), revisions.test(shape))),
                                                        "held", history.held(load.end(), Optional.empty(), load),
                                                        "rows", Integer.toString(MIN_ROWS),
                                                        "left", Double.toString(LEFT))),
                                        row -> Workspace.numberOrZero(row, 1)
                                                * history.profile(load).rate()));
    }
}
