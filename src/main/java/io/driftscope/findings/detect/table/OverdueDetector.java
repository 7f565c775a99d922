package io.driftscope.findings.detect.table;

import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.detect.Usual;
import io.driftscope.findings.effect.Correction;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import io.driftscope.table.Comparison;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds that the next load is overdue, where B is the table as it stands now. */
public final class OverdueDetector implements Detector {
    /** It takes this many loads to know the schedule. */
    private static final int MIN_LOADS = 5;
    /** A load is overdue once the wait is this many times the longest that is usual. */
    private static final double OVERDUE = 1.5;
    /** A table that has waited this many times as long is no longer loaded, which is no news. */
    private static final int RETIRED = 14;
    /** Loads keep a schedule if the longest usual wait is at most this many times the median, as over a long weekend. */
    private static final int MAX_IRREGULARITY = 4;

    private final Instant now;

    public OverdueDetector(Instant now) {
        this.now = now;
    }

    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        List<Load> loads = history.loads().loads().stream()
                .filter(load -> load.day().isEmpty())
                .toList();
        if (loads.size() < MIN_LOADS) {
            return List.of();
        }
        Load last = loads.get(loads.size() - 1);
        double longest = Usual.highest(IntStream.range(1, loads.size())
                .mapToDouble(index -> Duration.between(
                                loads.get(index - 1).time(), loads.get(index).time())
                        .toMillis()));
        double waits = Duration.between(last.time(), now).toMillis() / longest;
        Duration usual = history.loads().usualGap();
        if (!last.end()
                        .snapshot()
                        .equals(Optional.ofNullable(
                                last.end().table().metadata().currentSnapshot()))
                || longest > MAX_IRREGULARITY * (double) usual.toMillis()
                || waits < OVERDUE
                || waits > RETIRED) {
            return List.of();
        }
        EvidencePlan.Scope recent = EvidencePlan.Scope.addedBy(loads.subList(loads.size() - MIN_LOADS, loads.size()));
        EvidencePlan.Scope none = new EvidencePlan.Scope(new Comparison(last.end(), last.end()), 0, Optional.empty());
        return List.of(Suspect.ofTable(
                FindingCode.STALE,
                last,
                new Detail.Gap(last.time(), usual, Optional.empty()),
                new EvidencePlan(EvidencePlan.Quantity.ROWS, FindingSegment.ALL_ROWS, recent, none, Optional.empty()),
                Correction.NONE,
                history.sizeOf(Math.floor(waits) * history.profile(last).rows(RowKind.INSERTED))));
    }
}
