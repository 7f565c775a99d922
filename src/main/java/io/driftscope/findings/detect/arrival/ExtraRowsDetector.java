package io.driftscope.findings.detect.arrival;

import io.driftscope.findings.Condition;
import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.Uncertain;
import io.driftscope.findings.read.Load;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Finds a segment that brings far more rows than it used to, or that takes the place of one which ended. */
public final class ExtraRowsDetector implements Detector {
    private static final double MIN_SHARE = 0.05;
    /** The odds of a row being in the segment must have grown this many times. */
    private static final double MIN_GROWTH = 10;
    /** A value has ended if it has less than this share of its usual rows. */
    private static final double ENDED = 0.05;
    /** Its successor's share is within this factor of its own. */
    private static final double SAME_SIZE = 2.5;
    /** This share of the segment's surplus must be a surplus of the whole load. Otherwise it only took rows from others. */
    private static final double ADDS_ROWS = 0.5;

    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        Arrivals arrivals = new Arrivals(history);
        return SignalSearch.find(
                        history,
                        arrivals,
                        found,
                        Signal.share(Signal.Direction.UP),
                        Consequences.dimensions(history, found),
                        2,
                        ExtraRowsDetector::isLarge)
                .flatMap(departure ->
                        successor(history, arrivals, departure).or(() -> extra(history, arrivals, departure)))
                .stream()
                .toList();
    }

    private static boolean isLarge(Departure rise) {
        return rise.now() > MIN_SHARE
                && Departure.odds(rise.now())
                        > MIN_GROWTH * Math.max(rise.usual(), rise.expectation().peak() / 2)
                && rise.nats() > (rise.expectation().seen() == 0 ? Nats.LARGE : Nats.PARTIAL_FAULT);
    }

    private static Optional<Suspect> successor(TableHistory history, Arrivals arrivals, Departure rise) {
        if (rise.expectation().seen() > 0
                || rise.segment().conditions().size() > 1
                || !(rise.segment().conditions().get(0) instanceof Condition.OneOf successor)
                || successor.values().size() > 1) {
            return Optional.empty();
        }
        TableColumn column = successor.column();
        double[] all = arrivals.rows(FindingSegment.ALL_ROWS);
        Function<String, Series> shareOf =
                value -> new Series(arrivals.rows(FindingSegment.of(Condition.OneOf.of(column, value))), all);
        ToDoubleFunction<String> mismatch =
                value -> Math.abs(Math.log(shareOf.apply(value).mean(0, rise.first()) / rise.now()));
        return Optional.ofNullable(successor.values().get(0))
                .flatMap(to -> arrivals.values(column).stream()
                        .flatMap(value -> Optional.ofNullable(value).stream())
                        .filter(value -> mismatch.applyAsDouble(value) < Math.log(SAME_SIZE)
                                && shareOf.apply(value).mean(rise.first(), rise.last() + 1)
                                        < ENDED * shareOf.apply(value).mean(0, rise.first()))
                        .min(Comparator.comparingDouble(mismatch))
                        .map(from -> RespellingDetector.describe(
                                history,
                                rise.loads(history),
                                column,
                                List.of(new Detail.Spellings.Spelling(from, to)))));
    }

    private static Optional<Suspect> extra(TableHistory history, Arrivals arrivals, Departure rise) {
        List<Load> loads = rise.loads(history);
        Shortfalls own = new Shortfalls(history, arrivals, rise.segment(), loads.get(0));
        if (new Shortfalls(history, arrivals, FindingSegment.ALL_ROWS, loads.get(0)).surplus(loads)
                < ADDS_ROWS * own.surplus(loads)) {
            return Optional.empty();
        }
        double usual = own.usual(loads) / (own.usual(loads) + own.surplus(loads));
        return Optional.of(new NewRows(history, rise)
                .inExcess(new Uncertain(usual, usual / 4), rise.expectation().seen() == 0));
    }
}
