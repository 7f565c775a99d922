package io.driftscope.findings.detect.series;

import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Segments;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.effect.RemoveRows;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.shape.TableShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds a new period that has the values of the one before, for all entities or for some, as when a source was not refreshed. */
final class RepeatedPeriodDetector implements SeriesDetectors.Step {
    /** Fewer values may repeat by chance. */
    private static final int MIN_VALUES = 5;

    private static final int TIMES_USUAL = 3;

    @Override
    public List<Suspect> detect(SeriesHistory series, List<Suspect> found) {
        TableShape shape = series.table().shape();
        // A table with few values in a period must repeat all of them.
        long enough = Math.max(
                3,
                Math.min(
                        MIN_VALUES,
                        (long) shape.facts().entities() * shape.measures().size()));
        List<Suspect> suspects = new ArrayList<>();
        for (SeriesHistory.Judged judged : series.examined()) {
            long repeated = judged.summary().repeated();
            if (repeated >= enough
                    && repeated > TIMES_USUAL * series.usual(judged, PeriodSummary::repeated) + enough - 1) {
                series.scan(judged).map(scan -> describe(series, judged, scan)).ifPresent(suspects::add);
            }
        }
        return suspects;
    }

    private static Suspect describe(SeriesHistory series, SeriesHistory.Judged judged, PeriodScan scan) {
        TableHistory history = series.table();
        TableShape shape = history.shape();
        int[] repeating = scan.rows().repeating();
        boolean all =
                repeating.length > Segments.MAX_ENTITY_SHARE * scan.cells().size();
        int[] stuck = Arrays.stream(repeating)
                .filter(entity -> all || scan.rows().restlessValues(new int[] {entity}) > 0)
                .toArray();
        FindingSegment segment =
                all ? FindingSegment.ALL_ROWS : series.segmentOf(judged.load(), judged.period(), series.idsOf(stuck));
        PeriodSpan span = whileStuck(series, judged, scan, stuck);
        OwnRows own = span.rows(series.idsOf(stuck), Set.of(RowKind.INSERTED));
        return new Suspect(
                FindingCode.REPLAYED_BATCH,
                Suspect.Affected.LOADED_VALUES,
                span.loads(),
                own,
                series.layout().measures(),
                segment,
                span.days(),
                new Detail.Copies(List.of()),
                EvidencePlan.ofHeldRows(
                        EvidencePlan.Quantity.copiesOf(
                                Slots.union(shape.entity(), series.layout().measures()).stream()
                                        .map(TableColumn::sql)
                                        .toList()),
                        segment,
                        series.layout().days(scan.previous().period(), span.last()),
                        history.loads(),
                        span.loads()),
                RemoveRows.all(own, shape),
                history.sizeOf(history.extent(own).rows()));
    }

    private static PeriodSpan whileStuck(
            SeriesHistory series, SeriesHistory.Judged judged, PeriodScan scan, int[] stuck) {
        Set<Load> loads = new LinkedHashSet<>(List.of(judged.load()));
        long last = judged.period();
        for (Load load : series.table().loads().from(judged.load().index())) {
            for (PeriodCells cells : series.after(load).periods()) {
                if (cells.period() <= last) {
                    continue;
                }
                boolean repeats = Arrays.stream(stuck)
                        .allMatch(entity -> IntStream.range(
                                        0, series.layout().measures().size())
                                .allMatch(measure -> Double.compare(
                                                cells.value(measure, entity),
                                                scan.cells().value(measure, entity))
                                        == 0));
                if (!repeats) {
                    return new PeriodSpan(series, List.copyOf(loads), judged.period(), last);
                }
                loads.add(load);
                last = cells.period();
            }
        }
        return new PeriodSpan(series, List.copyOf(loads), judged.period(), last);
    }
}
