package io.driftscope.segment;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The model for a table in which everything moved: weighted least squares on the cells' movements. */
final class DepartureModel implements Model {
    private static final double MIN_DEPARTURE = 0.002;
    /** A departure must be half the general movement, or this much. */
    private static final double CLEAR_DEPARTURE = 0.1;
    /** A larger group that moved less than the rest is the background, and the rest is what moved. */
    private static final double LARGEST_QUIET_SHARE = 0.1;
    /** Too few cells cannot show their own noise, so they borrow a few imaginary ones. */
    private static final int FEW_CELLS = 24;

    private static final int IMAGINARY_CELLS = 4;
    private static final double IMAGINARY_NOISE = 0.04;

    private final double[] weights;
    private final double[] totals;
    private final double general;
    private final double allWeight;
    private final double freedom;
    /** The gain in fit if every cell had a level of its own. */
    private final double mostGain;

    DepartureModel(CellMovements movements, double[] weights) {
        this.weights = weights;
        general = movements.general;
        totals = new double[weights.length];
        Arrays.setAll(totals, i -> weights[i] * movements.moves[i]);
        allWeight = Arrays.stream(weights).sum();
        double mean = new CellSums(allWeight, Arrays.stream(totals).sum()).mean();
        double squares = IntStream.range(0, weights.length)
                .mapToDouble(i -> weights[i] * (movements.moves[i] - mean) * (movements.moves[i] - mean))
                .sum();
        long cells =
                Math.max(1, Arrays.stream(weights).filter(weight -> weight > 0).count());
        int imaginary = cells < FEW_CELLS ? IMAGINARY_CELLS : 0;
        freedom = cells - 1.0 + imaginary;
        // Cells that rounded back to where they were look free of noise, and are not.
        double rounding = IntStream.range(0, weights.length)
                .mapToDouble(i -> weights[i] * movements.roundingVariance(i))
                .sum();
        mostGain = (squares + rounding + (imaginary * IMAGINARY_NOISE * IMAGINARY_NOISE * allWeight / cells)) / 2;
    }

    @Override
    public double[] weights() {
        return weights;
    }

    @Override
    public double[] totals() {
        return totals;
    }

    @Override
    public double fit(CellSums group) {
        return isEmpty(group) ? 0 : group.total() * group.mean() / 2;
    }

    @Override
    public double evidence(double gain, int segments) {
        // The noise is whatever the segments leave unexplained, as in an F test.
        return mostGain <= 0 ? 0 : -(freedom - segments) / 2 * Math.log(Math.max(1e-7, 1 - (gain / mostGain)));
    }

    @Override
    public boolean standsOut(CellSums group, CellSums rest) {
        if (isEmpty(group) || isEmpty(rest)) {
            return false;
        }
        double background = Math.abs(rest.mean() + general);
        boolean quiet = Math.abs(group.mean() + general) < background;
        return Math.abs(group.mean() - rest.mean())
                        >= Math.max(MIN_DEPARTURE, Math.min(CLEAR_DEPARTURE, background / 2))
                && !(quiet && group.weight() > LARGEST_QUIET_SHARE * allWeight);
    }

    @Override
    public boolean isNeedless(CellSums segment, CellSums excluded) {
        return isEmpty(excluded);
    }

    /** Subtracting tallies leaves rounding errors, which must not pass for cells. */
    private boolean isEmpty(CellSums group) {
        return group.weight() <= 1e-11 * allWeight;
    }
}
