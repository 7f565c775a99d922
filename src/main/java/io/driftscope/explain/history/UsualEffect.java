package io.driftscope.explain.history;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** How far a table's commits usually move a metric, judged so that a few wild ones do not shift the yardstick. */
public record UsualEffect(double median, double spread) {
    private static final int MIN_COMMITS = 6;
    private static final double SPREADS_AWAY = 4;
    private static final double MAD_TO_DEVIATION = 1.4826;
    private static final double MIN_RELATIVE_SPREAD = 0.15;

    /** Commits that moved nothing are left out. With too few others, nothing counts as unusual. */
    public static UsualEffect of(DoubleStream deltas) {
        double[] moved =
                deltas.filter(delta -> delta != 0 && Double.isFinite(delta)).toArray();
        if (moved.length < MIN_COMMITS) {
            return new UsualEffect(0, Double.POSITIVE_INFINITY);
        }
        double median = median(Arrays.stream(moved));
        double deviation = MAD_TO_DEVIATION * median(Arrays.stream(moved).map(delta -> Math.abs(delta - median)));
        return new UsualEffect(median, Math.max(deviation, MIN_RELATIVE_SPREAD * Math.abs(median)));
    }

    /** A small effect is never unusual: it does no harm. */
    public boolean isUnusual(double delta) {
        return Math.abs(delta) > Math.abs(median) && Math.abs(delta - median) > SPREADS_AWAY * spread;
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }
}
