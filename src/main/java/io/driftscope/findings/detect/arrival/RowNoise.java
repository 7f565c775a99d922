package io.driftscope.findings.detect.arrival;

/**
 * How far an amount is from what was expected, in units of the noise that independent rows would make.
 *
 * @param variance that of one row's value for a mean, and 0 for a share or a rate
 * @param prior what is expected of a segment that has no history
 * @param priorRows how many rows of history the prior is worth
 */
record RowNoise(double variance, double prior, double priorRows) {
    /** A measure that hardly varies must still move by a percent or so to count. */
    private static final double MIN_VARIANCE = 1e-4;

    /** @param overall the signal over all rows, in the loads from {@code first} up to {@code end} */
    static RowNoise of(Signal.Kind kind, Series overall, double[] squares, int first, int end) {
        double mean = overall.mean(first, end);
        return switch (kind) {
            case SHARE -> new RowNoise(0, 0.5, 1);
            case RATE -> new RowNoise(0, (overall.amount(first, end) + 0.5) / (overall.rows(first, end) + 1), 3);
            case MEAN ->
                new RowNoise(
                        Math.max(MIN_VARIANCE, new Series(squares, overall.rows()).mean(first, end) - mean * mean),
                        mean,
                        1e-6);
        };
    }

    double estimate(double amount, double rows) {
        return (amount + priorRows * prior) / (rows + priorRows);
    }

    /** Twice the logarithm of the likelihood ratio. It is about 1 by chance. */
    double deviance(double amount, double rows, double expected) {
        if (rows <= 0) {
            return 0;
        }
        double surplus = amount - rows * expected;
        return variance > 0
                ? surplus * surplus / rows / variance
                : Math.max(0, 2 * (term(amount, rows * expected) + term(rows - amount, rows * (1 - expected))));
    }

    private static double term(double observed, double expected) {
        return observed <= 0 ? 0 : observed * Math.log(observed / Math.max(expected, 1e-12));
    }
}
