package io.driftscope.explain.segment;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Learns from the table itself how a cell's noise falls with its size. The variance is taken to be proportional to
 * {@code 1 + (knee / size)^power}: counting noise or a fixed error below the knee, and a fixed percentage above it.
 */
final class Noise {
    private static final int SAMPLE = 3000;
    private static final double KNEE_STEP = 3;
    private static final int MOST_KNEES = 30;
    /** The log-likelihood by which a curve must beat equal weights. */
    private static final double CURVE_COST = 2;

    private record Curve(int measure, double knee, int power) {
        double variance(Movements movements, int cell) {
            double smallness = knee / movements.sizes[measure][cell];
            return 1 + (power == 1 ? smallness : smallness * smallness);
        }
    }

    private Noise() {}

    /** Each cell's inverse variance, up to a common factor. */
    static double[] weights(Movements movements, double[] residuals) {
        int[] paired = IntStream.range(0, residuals.length)
                .filter(i -> movements.speaks(i) && !movements.oneSided.get(i))
                .toArray();
        int stride = 1 + (paired.length / SAMPLE);
        int[] sample = IntStream.range(0, paired.length)
                .filter(i -> i % stride == 0)
                .map(i -> paired[i])
                .toArray();
        Curve curve = likeliest(movements, residuals, sample);
        double[] weights = new double[residuals.length];
        Arrays.setAll(weights, i -> movements.speaks(i) ? 1 / curve.variance(movements, i) : 0);

        // A cell with no past of its own also differs from the table's ratio as cells differ from each other.
        double scale = Arrays.stream(paired)
                .mapToDouble(i -> weights[i] * residuals[i] * residuals[i])
                .average()
                .orElse(1);
        double spread = movements.oneSided.stream()
                .mapToDouble(i -> residuals[i] * residuals[i])
                .average()
                .orElse(0);
        double extra = Math.max(spread, 0.25) / Math.max(scale, 1e-9);
        movements.oneSided.stream().filter(movements::speaks).forEach(i -> weights[i] = 1 / ((1 / weights[i]) + extra));
        return weights;
    }

    private static Curve likeliest(Movements movements, double[] residuals, int[] sample) {
        Curve best = new Curve(0, 0, 1);
        if (sample.length == 0) {
            return best;
        }
        double bestFit = fit(best, movements, residuals, sample) + CURVE_COST;
        for (int measure = 0; measure < movements.sizes.length; measure++) {
            double[] sizes = movements.sizes[measure];
            DoubleSummaryStatistics range =
                    Arrays.stream(sample).mapToDouble(i -> sizes[i]).summaryStatistics();
            double knee = range.getMax();
            for (int step = 0; step < MOST_KNEES && knee >= range.getMin(); step++, knee /= KNEE_STEP) {
                for (int power = 1; power <= 2; power++) {
                    Curve curve = new Curve(measure, knee, power);
                    double fit = fit(curve, movements, residuals, sample);
                    if (fit > bestFit) {
                        best = curve;
                        bestFit = fit;
                    }
                }
            }
        }
        return best;
    }

    /** A Laplace likelihood, which the cells of a cause not yet found sway less than a normal one. */
    private static double fit(Curve curve, Movements movements, double[] residuals, int[] sample) {
        double deviations = 0;
        double logScales = 0;
        for (int cell : sample) {
            double scale = Math.sqrt(curve.variance(movements, cell));
            deviations += (Math.abs(residuals[cell]) + 1e-6) / scale;
            logScales += Math.log(scale);
        }
        return (-sample.length * Math.log(deviations)) - logScales;
    }
}
