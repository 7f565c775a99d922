package io.driftscope.findings.detect.table;

import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.Correction;
import io.driftscope.findings.read.Load;
import io.driftscope.scan.schema.FieldPairs;
import io.driftscope.scan.schema.RowColumns;
import io.driftscope.table.Comparison;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** Finds loads that came with another schema. A table that gains columns all the time is not reported for gaining one more. */
public final class SchemaDetector implements Detector {
    /** Adding columns is a habit if more than this share of the earlier loads did, and more than two. */
    private static final double HABIT = 1.0 / 3;

    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        return history.examined().stream()
                .flatMap(load -> changeOf(load)
                        .filter(change -> !isHabit(history, load, change))
                        .map(change -> describe(history, load, change))
                        .stream())
                .toList();
    }

    private static Optional<Detail.Columns> changeOf(Load load) {
        Comparison step = load.change();
        Schema before = step.schemaA();
        Schema after = step.schemaB();
        if (before.schemaId() == after.schemaId()) {
            return Optional.empty();
        }
        FieldPairs pairs = FieldPairs.of(step);
        List<String> added = new ArrayList<>();
        Map<String, String> renamed = new LinkedHashMap<>();
        List<String> retyped = new ArrayList<>();
        for (ColumnRoles.Column column : new ColumnRoles(after).columns()) {
            Types.NestedField field = after.findField(column.name());
            Optional<Types.NestedField> former = pairs.inA(field.fieldId()).map(before::findField);
            if (former.isEmpty()) {
                added.add(column.name());
            } else if (!former.get().name().equals(field.name())) {
                renamed.put(before.findColumnName(former.get().fieldId()), column.name());
            }
            former.filter(old -> !RowColumns.typeName(old.type()).equals(RowColumns.typeName(field.type())))
                    .ifPresent(old -> retyped.add(column.name()));
        }
        List<String> dropped = new ColumnRoles(before)
                .columns().stream()
                        .map(ColumnRoles.Column::name)
                        .filter(name ->
                                pairs.inB(before.findField(name).fieldId()).isEmpty())
                        .toList();
        return Optional.of(new Detail.Columns(added, dropped, renamed, retyped))
                .filter(change -> !change.names().isEmpty());
    }

    private static boolean isHabit(TableHistory history, Load load, Detail.Columns change) {
        List<Load> earlier = history.loads().before(load.index());
        return change.added().size() == change.names().size()
                && earlier.stream()
                                .flatMap(each -> changeOf(each).stream())
                                .filter(each -> !each.added().isEmpty())
                                .count()
                        > Math.max(2, HABIT * earlier.size());
    }

    private static Suspect describe(TableHistory history, Load load, Detail.Columns change) {
        return Suspect.ofTable(
                FindingCode.SCHEMA_CHANGE,
                load,
                change,
                EvidencePlan.ofHeldRows(
                        EvidencePlan.Quantity.ROWS,
                        FindingSegment.ALL_ROWS,
                        Optional.empty(),
                        history.loads(),
                        List.of(load)),
                Correction.NONE,
                (double) (change.names().size() - change.added().size())
                        / Math.max(1, history.rows().columns().size()));
    }
}
