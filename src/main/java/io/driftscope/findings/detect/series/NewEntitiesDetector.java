package io.driftscope.findings.detect.series;

import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Succession;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.effect.EditValues;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.effect.RemoveRows;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds large entities that appear in a new period, either besides the others or in the place of some that end there. */
final class NewEntitiesDetector implements SeriesDetectors.Step {
    /** New entities must have this share of their period, as small ones open all the time. */
    private static final double MIN_SHARE = 0.05;

    private static final int TIMES_USUAL = 3;
    /** New entities succeed absent ones if neither are more than this many times the others, in number or in share. */
    private static final int MAX_IMBALANCE = 3;

    @Override
    public List<Suspect> detect(SeriesHistory series, List<Suspect> found) {
        List<Suspect> suspects = new ArrayList<>();
        for (SeriesHistory.Judged judged : series.examined()) {
            double share = judged.summary().newcomers();
            double absent = judged.summary().absent();
            boolean replaces = absent <= MAX_IMBALANCE * share && share <= MAX_IMBALANCE * absent;
            if (share > (replaces ? 0 : MIN_SHARE)
                    && share > TIMES_USUAL * series.usual(judged, PeriodSummary::newcomers)
                    && found.stream().noneMatch(suspect -> accountsFor(series, suspect, judged.load()))) {
                series.scan(judged)
                        .flatMap(scan -> (replaces ? successors(series, judged, scan) : Optional.<Suspect>empty())
                                .or(() -> Optional.of(share)
                                        .filter(large -> large > MIN_SHARE)
                                        .map(large -> extra(series, judged, scan))))
                        .ifPresent(suspects::add);
            }
        }
        return suspects;
    }

    private static boolean accountsFor(SeriesHistory series, Suspect suspect, Load load) {
        return suspect.loads().contains(load)
                && (suspect.code() == FindingCode.EXTRA_ROWS
                        || !Collections.disjoint(
                                suspect.columns(), series.table().shape().entity()));
    }

    private static Optional<Suspect> successors(SeriesHistory series, SeriesHistory.Judged judged, PeriodScan scan) {
        SeriesLayout layout = series.layout();
        List<Long> entities = series.idsOf(scan.rows().newcomers());
        Load load = judged.load();
        return Succession.between(
                        series.table(),
                        series.rowsOf(load, scan.previous().period()) + " AND "
                                + layout.isAmong(series.idsOf(scan.rows().absent())),
                        series.rowsOf(load, judged.period()) + " AND " + layout.isAmong(entities))
                .map(succession -> {
                    PeriodSpan span = PeriodSpan.whileLoaded(
                            series, judged, series.layout().isAmong(entities));
                    OwnRows own = span.rows(entities, Set.of(RowKind.INSERTED));
                    FindingSegment segment = series.segmentOf(load, judged.period(), entities);
                    return new Suspect(
                            FindingCode.RELABELLED_CATEGORY,
                            Suspect.Affected.LOADED_VALUES,
                            span.loads(),
                            own,
                            List.of(succession.column()),
                            segment,
                            span.days(),
                            succession.detail(),
                            span.evidence(
                                    succession.quantity(),
                                    segment.without(succession.column()),
                                    scan.previous().period()),
                            EditValues.respelled(own, layout.shape(), succession.column(), succession.changes()),
                            series.table().sizeOf(series.table().extent(own).rows()));
                });
    }

    private static Suspect extra(SeriesHistory series, SeriesHistory.Judged judged, PeriodScan scan) {
        List<Long> entities = series.idsOf(scan.rows().newcomers());
        PeriodSpan span = PeriodSpan.whileLoaded(series, judged, series.layout().isAmong(entities));
        OwnRows own = span.rows(entities, Set.of(RowKind.INSERTED));
        FindingSegment segment = series.segmentOf(judged.load(), judged.period(), entities);
        return new Suspect(
                FindingCode.EXTRA_ROWS,
                Suspect.Affected.ADDED_ROWS,
                span.loads(),
                own,
                List.of(),
                segment,
                span.days(),
                new Detail.None(),
                EvidencePlan.ofHeldRows(
                        EvidencePlan.Quantity.ROWS,
                        segment,
                        span.days(),
                        series.table().loads(),
                        span.loads()),
                RemoveRows.all(own, series.table().shape()),
                series.table().sizeOf(series.table().extent(own).rows()));
    }
}
