package io.driftscope.findings.effect;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Forecasts a series of amounts from their recent median, with or without their season: whichever did best lately. */
// The arrays hold many numbers, and are never compared.
@SuppressWarnings("ArrayRecordComponent")
public final class AmountForecast {
    /** The medians that are tried are of this many periods. A short one follows a trend, and a long one evens out noise. */
    private static final List<Integer> SPANS = List.of(7, 2);

    private static final int SEASONS = 3;
    /** The methods are compared on this many of the latest periods. */
    private static final int TRIED_PERIODS = 14;

    /** @param factors for each position, what its season multiplies by, going by earlier seasons alone */
    private record Method(double[] factors, double[] adjusted, int span) {
        double predict(int end, int target, int season) {
            int position = target;
            while (position >= factors.length) {
                position -= season;
            }
            return factors[position] * median(adjusted, end, span);
        }
    }

    private final double[] amounts;
    private final int season;
    private final Method method;

    /** @param amounts oldest first, with NaN where there is none */
    public AmountForecast(double[] amounts, int season) {
        this.amounts = amounts;
        this.season = season;
        double[] even = new double[amounts.length + season];
        Arrays.fill(even, 1);
        Stream<double[]> factors =
                season > 1 && amounts.length >= 2 * season ? Stream.of(even, seasonalFactors()) : Stream.of(even);
        this.method = factors.flatMap(each -> {
                    double[] adjusted = new double[amounts.length];
                    Arrays.setAll(adjusted, at -> amounts[at] / each[at]);
                    return SPANS.stream().map(span -> new Method(each, adjusted, span));
                })
                .map(each -> Map.entry(each, error(each)))
                .min(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    private double[] seasonalFactors() {
        double[] ratios = new double[amounts.length];
        Arrays.setAll(
                ratios,
                at -> amounts[at]
                        / median(amounts, Math.min(amounts.length, Math.max(season, at + season / 2 + 1)), season));
        double[] factors = new double[amounts.length + season];
        Arrays.setAll(factors, position -> {
            double[] same = new double[SEASONS];
            Arrays.setAll(
                    same,
                    back -> position >= (back + 1) * season ? ratios[position - (back + 1) * season] : Double.NaN);
            double factor = median(same, SEASONS, SEASONS);
            return Double.isFinite(factor) && factor > 0 ? factor : 1;
        });
        return factors;
    }

    /** The amount at a position after the last. */
    public double at(int target) {
        return method.predict(amounts.length, target, season);
    }

    /** What the amount at an earlier position was forecast to be, one period before. */
    public double hindcast(int position) {
        return method.predict(position, position, season);
    }

    /** The root of the mean square by which the latest amounts missed their forecasts. */
    public double error() {
        return error(method);
    }

    private double error(Method tried) {
        double squares = 0;
        int count = 0;
        for (int at = Math.max(1, amounts.length - TRIED_PERIODS); at < amounts.length; at++) {
            double miss = amounts[at] - tried.predict(at, at, season);
            if (Double.isFinite(miss)) {
                squares += miss * miss;
                count++;
            }
        }
        return Math.sqrt(squares / Math.max(1, count));
    }

    /** Of the last so many numbers that are known before a position, or NaN if there are none. */
    public static double median(double[] numbers, int end, int count) {
        double[] last = new double[count];
        int found = 0;
        for (int position = end - 1; position >= 0 && found < count; position--) {
            if (!Double.isNaN(numbers[position])) {
                last[found++] = numbers[position];
            }
        }
        Arrays.sort(last, 0, found);
        return found == 0 ? Double.NaN : (last[found / 2] + last[(found - 1) / 2]) / 2;
    }
}
