package io.driftscope.findings.detect.arrival;

import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.BorrowRows;
import io.driftscope.findings.effect.Uncertain;
import io.driftscope.findings.read.Load;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds loads that are far smaller or larger than usual in all their segments, or that did not come at all. */
public final class VolumeDetector implements Detector {
    /** Less than this share of the usual rows is striking in itself. */
    private static final double NEARLY_EMPTY = 0.2;
    /** Volumes between these shares of the usual one are never a finding. */
    private static final double LOW = 0.6;

    private static final double HIGH = 2;
    /** A late load has caught up if the rows since the shortfall began are within this factor of the usual ones. */
    private static final double CAUGHT_UP = 1.25;

    private record Odd(int position, LoadVolumes.Slot slot, LoadVolumes.Judged judged) {
        boolean isLow() {
            return slot.rows() < judged.expected();
        }
    }

    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        LoadVolumes volumes = new LoadVolumes(history, new Arrivals(history).scaledRows(FindingSegment.ALL_ROWS));
        List<LoadVolumes.Slot> slots = volumes.slots();
        List<Suspect> suspects = new ArrayList<>();
        for (int start = 0; start < slots.size(); start++) {
            Load first = loadOf(slots, start);
            List<Odd> odd = history.examined().contains(first) ? oddFrom(history, volumes, start) : List.of();
            if (odd.isEmpty()) {
                continue;
            }
            int end = start + odd.size();
            Load last = slots.get(end - 1).loads().stream()
                    .reduce((one, other) -> other)
                    .orElse(loadOf(slots, end - 1));
            boolean explained = found.stream()
                    .anyMatch(suspect -> changesVolume(suspect) && suspect.overlaps(first.index(), last.index()));
            boolean closedDay = odd.size() == 1
                    && odd.get(0).judged().hasClosedDays()
                    && odd.get(0).isLow();
            if (!explained && !closedDay && !catchesUp(volumes, odd)) {
                suspects.add(describe(history, slots, odd, history.loads().between(first.index(), last.index())));
            }
            // The load after a shortfall may make up for it.
            start = odd.get(0).isLow() ? end : end - 1;
        }
        return suspects;
    }

    private static boolean changesVolume(Suspect suspect) {
        return suspect.code() == FindingCode.TIME_SHIFT
                || suspect.affected() == Suspect.Affected.ABSENT_ROWS
                || suspect.affected() == Suspect.Affected.DELETED_ROWS
                || suspect.affected() == Suspect.Affected.ADDED_ROWS;
    }

    /** The slot's first load or, if it had none, the next that came. */
    private static Load loadOf(List<LoadVolumes.Slot> slots, int position) {
        return slots.stream()
                .skip(position)
                .flatMap(slot -> slot.loads().stream())
                .findFirst()
                .orElseThrow();
    }

    /** The consecutive slots from one on that are all too small, or all too large. */
    private static List<Odd> oddFrom(TableHistory history, LoadVolumes volumes, int start) {
        List<Odd> odd = new ArrayList<>();
        double tries = Math.log(history.examined().size());
        for (int position = start; position < volumes.slots().size(); position++) {
            Optional<LoadVolumes.Judged> judged = volumes.judge(position, start);
            if (judged.isEmpty()) {
                break;
            }
            Odd next = new Odd(position, volumes.slots().get(position), judged.get());
            double ratio = next.slot().rows() / next.judged().expected();
            boolean certain = next.judged().nats() > (ratio < NEARLY_EMPTY ? Nats.STRIKING : Nats.LARGE) + tries;
            if ((ratio > LOW && ratio < HIGH)
                    || (odd.isEmpty() ? !certain : next.isLow() != odd.get(0).isLow())) {
                break;
            }
            odd.add(next);
        }
        return odd;
    }

    private static boolean catchesUp(LoadVolumes volumes, List<Odd> odd) {
        int next = odd.get(odd.size() - 1).position() + 1;
        if (!odd.get(0).isLow() || next == volumes.slots().size()) {
            return false;
        }
        double expected =
                odd.stream().mapToDouble(each -> each.judged().expected()).sum()
                        + volumes.judge(next, odd.get(0).position())
                                .map(LoadVolumes.Judged::expected)
                                .orElse(0.0);
        return CAUGHT_UP
                        * (odd.stream().mapToDouble(each -> each.slot().rows()).sum()
                                + volumes.slots().get(next).rows())
                > expected;
    }

    private static Suspect describe(
            TableHistory history, List<LoadVolumes.Slot> slots, List<Odd> odd, List<Load> loads) {
        NewRows rows = new NewRows(history, loads, FindingSegment.ALL_ROWS);
        Load first = loads.get(0);
        if (!odd.get(0).isLow()) {
            double usual = odd.stream()
                            .mapToDouble(each -> each.judged().expected())
                            .sum()
                    / odd.stream().mapToDouble(each -> each.slot().rows()).sum();
            return rows.inExcess(
                    new Uncertain(usual, usual * odd.get(0).judged().variation()), false);
        }
        double daysApart = (double) history.loads().usualGap().toMillis()
                / Duration.ofDays(1).toMillis();
        BorrowRows missing = new BorrowRows(
                odd.stream()
                        .map(each -> new BorrowRows.Shortfall(
                                loadOf(slots, each.position()),
                                history.dayReachedBefore(first)
                                        + Math.round(daysApart
                                                * (each.position() - odd.get(0).position() + 1)),
                                new Uncertain(
                                        each.judged().expected() - each.slot().rows(),
                                        each.judged().expected() * each.judged().variation())))
                        .toList(),
                Shortfalls.donors(history, FindingSegment.ALL_ROWS, first));
        return odd.get(0).slot().loads().isEmpty()
                ? rows.lacking(
                        FindingCode.STALE,
                        new Detail.Gap(
                                history.loads().get(first.index() - 1).time(),
                                history.loads().usualGap(),
                                Optional.of(first.time())),
                        missing)
                : rows.lacking(FindingCode.MISSING_ROWS, new Detail.None(), missing);
    }
}
