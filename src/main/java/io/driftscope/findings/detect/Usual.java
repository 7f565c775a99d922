package io.driftscope.findings.detect;

import java.util.stream.DoubleStream;

/** What earlier values make usual. Once is an incident and twice a habit, so it is the second highest. */
public final class Usual {
    /** With fewer values than this, a habit may have shown only once, and the highest counts. */
    private static final int MIN_VALUES_TO_SKIP_ONE = 6;

    private Usual() {}

    /** Zero if there are none. */
    public static double highest(DoubleStream earlier) {
        double[] sorted = earlier.sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[sorted.length - (sorted.length >= MIN_VALUES_TO_SKIP_ONE ? 2 : 1)];
    }

    /** Zero if there are none. */
    public static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }
}
