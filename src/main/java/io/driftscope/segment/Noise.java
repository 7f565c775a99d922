package io.driftscope.segment;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Learns from the table itself how a cell's noise falls with its size. The variance is taken to be proportional to
 * {@code 1 + (knee / size)^power}: counting noise or a fixed error below the knee, and a fixed percentage above it.
 */
final class Noise {
    private static final double MIN_VARIANCE = 1e-5;
    private static final double MIN_VARIANCE_BETWEEN_CELLS = 0.25;
    private static final int SAMPLE = 3000;
    private static final double KNEE_STEP = 3;
    private static final int MAX_KNEES = 30;
    /** The log-likelihood by which a curve must beat the usual one. */
    private static final double CURVE_COST = 2;

    private record Curve(int measure, double knee, int power) {
        double variance(CellMovements movements, int cell) {
            double smallness = knee / movements.sizes[measure][cell];
            return 1 + (power == 1 ? smallness : smallness * smallness);
        }
    }

    private Noise() {}

    /** Each cell's inverse variance. */
    static double[] weights(CellMovements movements, double[] residuals) {
        int[] paired = IntStream.range(0, residuals.length)
                .filter(i -> movements.speaks(i) && !movements.oneSided.get(i))
                .toArray();
        int stride = 1 + (paired.length / SAMPLE);
        int[] sample = IntStream.range(0, paired.length)
                .filter(i -> i % stride == 0)
                .map(i -> paired[i])
                .toArray();
        Curve curve = likeliest(movements, residuals, sample);
        double scale = Math.max(
                MIN_VARIANCE,
                Arrays.stream(paired)
                        .mapToDouble(i -> ((residuals[i] * residuals[i]) - movements.roundingVariance(i))
                                / curve.variance(movements, i))
                        .average()
                        .orElse(0));
        // A cell with no past of its own also differs from the table's ratio as cells differ from each other.
        double spread = Math.max(
                MIN_VARIANCE_BETWEEN_CELLS,
                movements.oneSided.stream()
                        .mapToDouble(i -> residuals[i] * residuals[i])
                        .average()
                        .orElse(0));
        double[] weights = new double[residuals.length];
        Arrays.setAll(
                weights,
                i -> movements.speaks(i)
                        ? 1
                                / ((scale * curve.variance(movements, i))
                                        + movements.roundingVariance(i)
                                        + (movements.oneSided.get(i) ? spread : 0))
                        : 0);
        return weights;
    }

    private static Curve likeliest(CellMovements movements, double[] residuals, int[] sample) {
        if (sample.length == 0) {
            return new Curve(0, 0, 1);
        }
        // A few cells cannot show a curve, so the larger ones are trusted more until the table says otherwise.
        double[] sorted = Arrays.stream(sample)
                .mapToDouble(i -> movements.sizes[0][i])
                .sorted()
                .toArray();
        Curve best = new Curve(0, sorted[sorted.length * 3 / 4], 1);
        double bestFit = fit(best, movements, residuals, sample) + CURVE_COST;
        for (int measure = 0; measure < movements.sizes.length; measure++) {
            double[] sizes = movements.sizes[measure];
            DoubleSummaryStatistics range =
                    Arrays.stream(sample).mapToDouble(i -> sizes[i]).summaryStatistics();
            double knee = range.getMax();
            for (int step = 0;
                    step < MAX_KNEES && knee >= range.getMin() / (KNEE_STEP * KNEE_STEP * KNEE_STEP);
                    step++, knee /= KNEE_STEP) {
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
    private static double fit(Curve curve, CellMovements movements, double[] residuals, int[] sample) {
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
