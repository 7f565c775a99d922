package io.driftscope.findings.detect.table;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.Correction;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.effect.RemoveRows;
import io.driftscope.findings.effect.RestoreRows;
import io.driftscope.findings.effect.RestoreValues;
import io.driftscope.findings.effect.Undoing;
import io.driftscope.findings.profile.LoadProfile;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.shape.TableShape;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reports each time that the table was set back to an earlier state. */
public final class RollbackDetector implements Detector {
    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        return history.loads().judged().stream()
                .filter(Load::isRollback)
                .map(load -> describe(history, load))
                .toList();
    }

    private static Suspect describe(TableHistory history, Load load) {
        TableShape shape = history.shape();
        LoadProfile profile = history.profile(load);
        Function<RowKind, OwnRows> rows = kind -> OwnRows.of(List.of(load), kind, FindingSegment.ALL_ROWS);
        List<TableColumn> updated = shape.content().stream()
                .filter(column -> profile.ofUpdates(column, EnumSet.allOf(UpdateKind.class))
                        .findAny()
                        .isPresent())
                .toList();
        List<TableColumn> identity = Undoing.identifying(shape, List.of());
        Correction redo = Correction.inTurn(List.of(
                new RestoreValues(rows.apply(RowKind.UPDATED), updated, Undoing.identifying(shape, updated), 1),
                RemoveRows.all(
                        new OwnRows(List.of(load), Sql.any(List.of(RowKind.INSERTED.test(), RowKind.COPY.test()))),
                        shape),
                new RestoreRows(rows.apply(RowKind.DELETED), identity, false),
                new RestoreRows(rows.apply(RowKind.REMOVED_COPY), identity, true)));
        return Suspect.ofTable(
                FindingCode.ROLLBACK,
                load,
                new Detail.None(),
                EvidencePlan.ofHeldRows(
                        EvidencePlan.Quantity.ROWS,
                        FindingSegment.ALL_ROWS,
                        Optional.empty(),
                        history.loads(),
                        List.of(load)),
                redo,
                history.sizeOf(
                        Stream.of(RowKind.values()).mapToLong(profile::rows).sum()));
    }
}
