package io.driftscope.findings.detect.series;

import io.driftscope.findings.detect.Usual;
import java.util.List;
import java.util.stream.DoubleStream;

/** How a measure moves from period to period, which decides whether its values or its steps are compared. */
enum Nature {
    RUNNING_TOTAL,
    /** It moves little against its size, as a price or a stock does. */
    LEVEL,
    /** Each period has an amount of its own. */
    FLOW,
    /** A flow that goes either way, as a net change or a profit does, so that nearness to zero means nothing. */
    NET_FLOW;

    /** A running total is sometimes corrected downwards, but no more often than this against its rises. */
    private static final double MAX_FALLS = 0.03;

    private static final int MIN_RISES = 5;
    /** In a typical period, a level's steps add up to less than this share of its values. */
    private static final double MAX_LEVEL_STEP = 0.06;

    /** A flow has a negative correction now and then, but in less than this share of its values. */
    private static final double MAX_NEGATIVE = 0.02;

    boolean isFlow() {
        return this == FLOW || this == NET_FLOW;
    }

    static Nature of(List<PeriodCells> periods, int column) {
        long rises = 0;
        long falls = 0;
        long negative = 0;
        long all = 0;
        DoubleStream.Builder shares = DoubleStream.builder();
        for (int position = 1; position < periods.size(); position++) {
            double steps = 0;
            double values = 0;
            for (int entity : periods.get(position).entities().toArray()) {
                double value = periods.get(position).value(column, entity);
                double step = value - periods.get(position - 1).value(column, entity);
                if (!Double.isNaN(step)) {
                    rises += step > 0 ? 1 : 0;
                    falls += step < 0 ? 1 : 0;
                    negative += value < 0 ? 1 : 0;
                    all++;
                    steps += Math.abs(step);
                    values += Math.abs(value);
                }
            }
            if (values > 0) {
                shares.add(steps / values);
            }
        }
        if (rises >= MIN_RISES && falls <= MAX_FALLS * rises) {
            return RUNNING_TOTAL;
        }
        if (Usual.median(shares.build()) < MAX_LEVEL_STEP) {
            return LEVEL;
        }
        return negative > MAX_NEGATIVE * all ? NET_FLOW : FLOW;
    }
}
