package io.driftscope.findings.detect.arrival;

import io.driftscope.findings.Condition;
import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.read.Load;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds a segment, or a part of the day, for which loads brought far fewer rows than usual. */
public final class MissingRowsDetector implements Detector {
    /** Several feeds may stop at once. */
    private static final int MAX_FINDINGS = 3;

    private static final double MIN_SEGMENT = 0.03;
    /** A part of the day must usually have this share of the rows. */
    private static final double MIN_HOURS = 0.15;
    /** Every earlier load must have had this share of those hours' usual rows. Otherwise loads are not cut by the day. */
    private static final double STEADY_HOURS = 0.4;
    /** A loss must be this many times deeper than any that an earlier load had. */
    private static final double BELOW_TROUGH = 1.3;
    /** A total loss leaves less than this share of the usual odds. */
    private static final double TOTAL = 0.1;
    /** A partial one leaves less than this. */
    private static final double PARTIAL = 0.6;
    /** The segment's own count must have fallen by this share. Otherwise only the others grew. */
    private static final double MIN_FALL = 0.3;
    /** A total loss is preferred to a partial one of a wider segment if it fits at least this well beside it. */
    private static final double AS_GOOD = 0.7;
    /** Other values took over if they gained this share of what the segment lost, and at least doubled. */
    private static final double TAKEN_OVER = 0.7;

    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        Arrivals arrivals = new Arrivals(history);
        List<TableColumn> dimensions = new ArrayList<>(Consequences.dimensions(history, found));
        if (found.stream().noneMatch(suspect -> suspect.code() == FindingCode.TIME_SHIFT)) {
            TimeShiftDetector.clock(history, arrivals).ifPresent(dimensions::add);
        }
        List<Suspect> all = new ArrayList<>(found);
        while (all.size() < found.size() + MAX_FINDINGS) {
            Function<Signal.Direction, Optional<Departure>> search = direction -> SignalSearch.find(
                    history,
                    arrivals,
                    all,
                    Signal.share(direction),
                    dimensions,
                    1,
                    fall -> isLarge(fall) && isLoss(history, arrivals, fall));
            Optional<Departure> partial = search.apply(Signal.Direction.DOWN);
            Optional<Departure> best = partial.flatMap(any -> search.apply(Signal.Direction.GONE))
                    .filter(total -> total.deviance()
                            > (total.segment().equals(partial.get().segment()) ? 1 - AS_GOOD : AS_GOOD)
                                    * partial.get().deviance())
                    .or(() -> partial);
            if (best.isEmpty()) {
                break;
            }
            NewRows rows = new NewRows(history, best.get());
            all.add(rows.lacking(
                    FindingCode.MISSING_ROWS,
                    new Detail.None(),
                    new Shortfalls(
                                    history,
                                    arrivals,
                                    rows.segment(),
                                    rows.loads().get(0))
                            .in(rows.loads())));
        }
        return all.subList(found.size(), all.size());
    }

    private static boolean isLarge(Departure fall) {
        double left = Departure.odds(fall.now()) / Departure.odds(fall.usual());
        boolean certain = fall.nats() > Nats.PARTIAL_FAULT;
        double trough = fall.expectation().trough();
        if (fall.now() >= fall.usual() * trough / BELOW_TROUGH) {
            return false;
        }
        return SignalSearch.isHours(fall.segment())
                ? fall.usual() > MIN_HOURS
                        && trough > STEADY_HOURS
                        && fall.now() < (certain ? PARTIAL * PARTIAL : TOTAL) * fall.usual()
                : fall.share() > MIN_SEGMENT
                        && fall.now() < (1 - MIN_FALL) * fall.usual()
                        && left < (certain ? PARTIAL : TOTAL);
    }

    private static boolean isLoss(TableHistory history, Arrivals arrivals, Departure fall) {
        List<Load> loads = fall.loads(history);
        if (loads.stream().allMatch(history::isExtra)) {
            return false;
        }
        Shortfalls own = new Shortfalls(history, arrivals, fall.segment(), loads.get(0));
        if (own.surplus(loads) > -MIN_FALL * own.usual(loads)
                || (SignalSearch.isHours(fall.segment()) && loads.stream().anyMatch(Load::partial))) {
            return false;
        }
        // A new version or campaign that takes over from an old one loses no rows.
        double[] all = arrivals.rows(FindingSegment.ALL_ROWS);
        return fall.segment().columns().stream()
                .filter(column -> !column.isTime())
                .noneMatch(column -> arrivals.values(column).stream()
                                .map(value -> new Series(
                                        arrivals.rows(FindingSegment.of(Condition.OneOf.of(column, value))), all))
                                .mapToDouble(other -> gain(other, fall))
                                .sum()
                        > TAKEN_OVER * (fall.usual() - fall.now()));
    }

    /** How much of the loads a value gained, if it grew by far more than the loss alone would have lifted its share. */
    private static double gain(Series share, Departure fall) {
        double lifted = share.mean(0, fall.first()) * (1 - fall.now()) / (1 - fall.usual());
        double now = share.mean(fall.first(), fall.last() + 1);
        return now > 2 * lifted ? now - lifted : 0;
    }
}
