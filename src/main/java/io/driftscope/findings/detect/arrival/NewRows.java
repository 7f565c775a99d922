package io.driftscope.findings.detect.arrival;

import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.SegmentLocator;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.BorrowRows;
import io.driftscope.findings.effect.Correction;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.effect.RemoveRows;
import io.driftscope.findings.effect.Uncertain;
import io.driftscope.findings.effect.Undoing;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import java.util.List;
import java.util.Optional;

/** Builds the suspects of the detectors in this package, whose own rows are all among some loads' new ones. */
record NewRows(TableHistory history, List<Load> loads, FindingSegment segment) {
    NewRows(TableHistory history, Departure departure) {
        this(history, departure.loads(history), departure.segment());
    }

    OwnRows inserted() {
        return OwnRows.of(loads, RowKind.INSERTED, segment);
    }

    /** For rows that came with wrong values. */
    Suspect withValues(
            FindingCode code,
            OwnRows own,
            TableColumn column,
            Detail detail,
            EvidencePlan.Quantity quantity,
            Correction correction) {
        TableHistory.Extent extent = history.extent(own);
        return new Suspect(
                code,
                Suspect.Affected.LOADED_VALUES,
                loads,
                own,
                List.of(column),
                segment,
                extent.days(),
                detail,
                EvidencePlan.ofNewRows(quantity, segment, history.loads(), loads),
                correction,
                history.sizeOf(extent.rows()));
    }

    /** For more rows than usual. */
    Suspect inExcess(Uncertain usualShare, boolean isNewKind) {
        TableHistory.Extent extent = history.extent(inserted());
        return new Suspect(
                FindingCode.EXTRA_ROWS,
                Suspect.Affected.ADDED_ROWS,
                loads,
                inserted(),
                List.of(),
                segment,
                extent.days(),
                new Detail.None(),
                EvidencePlan.ofNewRows(EvidencePlan.Quantity.ROWS, segment, history.loads(), loads),
                new RemoveRows(
                        inserted(),
                        Undoing.identifying(history.shape(), List.of()),
                        false,
                        isNewKind ? Optional.empty() : Optional.of(usualShare)),
                history.sizeOf((1 - usualShare.expected()) * extent.rows()));
    }

    /** For rows that did not come. */
    Suspect lacking(FindingCode code, Detail detail, BorrowRows missing) {
        return new Suspect(
                code,
                Suspect.Affected.ABSENT_ROWS,
                loads,
                inserted(),
                List.of(),
                segment,
                history.shape().time().map(time -> missing.days()),
                detail,
                EvidencePlan.ofNewRows(EvidencePlan.Quantity.ROWS, segment, history.loads(), loads),
                missing,
                history.sizeOf(missing.expectedRows()));
    }

    /** The segment that the flagged rows describe directly, which is sharper than a search by single conditions. */
    FindingSegment locate(String flagged, List<TableColumn> skipped) {
        OwnRows all = OwnRows.of(loads, RowKind.INSERTED, FindingSegment.ALL_ROWS);
        return SegmentLocator.locate(
                history,
                history.sampled(all.and(flagged)),
                history.sampled(all),
                Slots.union(skipped, history.shape().measures()),
                List.of());
    }
}
