package io.driftscope.findings.detect.arrival;

import io.driftscope.findings.detect.Usual;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * What the loads before some load lead us to expect of a series. Each of them is predicted from the others, and how badly
 * that goes says how much noisier the loads are than independent rows would be.
 */
final class Expectation {
    /** A weekly or daily rhythm is used if it leaves no more than this share of the error. */
    private static final double RHYTHM_PAYS = 0.85;
    /** One earlier load with this many times the typical deviance was an incident, and is left out. */
    private static final double INCIDENT = 40;
    /** With fewer loads than this, none can be spared. */
    private static final int MIN_LOADS_TO_DROP_ONE = 8;
    /** The median deviance of pure noise. */
    private static final double MEDIAN_DEVIANCE = 0.45;
    /** A load with fewer rows says nothing of the highest rate that is usual. */
    private static final int MIN_ROWS = 5;

    private static final double MAX_CORRELATION = 0.8;
    private static final int MAX_SEASONS = 24;

    private final Series series;
    private final RowNoise noise;
    private final int[] seasons;
    private final int[] loads;
    private final double[] seasonAmounts = new double[MAX_SEASONS];
    private final double[] seasonRows = new double[MAX_SEASONS];
    private final double amount;
    private final double rows;
    private final boolean bySeason;
    private final double[] deviances;

    private Expectation(Series series, RowNoise noise, int[] seasons, int[] loads) {
        this.series = series;
        this.noise = noise;
        this.seasons = seasons;
        this.loads = loads;
        for (int load : loads) {
            seasonAmounts[seasons[load]] += series.amounts()[load];
            seasonRows[seasons[load]] += series.rows()[load];
        }
        this.amount = Arrays.stream(seasonAmounts).sum();
        this.rows = Arrays.stream(seasonRows).sum();
        double[] flat = deviances(false);
        boolean twoCycles = loads.length
                >= 2 * Arrays.stream(seasonRows).filter(count -> count > 0).count();
        double[] seasonal = twoCycles ? deviances(true) : flat;
        this.bySeason = Arrays.stream(seasonal).sum()
                < RHYTHM_PAYS * Arrays.stream(flat).sum();
        this.deviances = bySeason ? seasonal : flat;
    }

    /** From the loads from {@code first} up to {@code end}. */
    static Expectation of(Series series, RowNoise noise, int[] seasons, int first, int end) {
        int[] loads = IntStream.range(first, end)
                .filter(load -> series.rows()[load] > 0)
                .toArray();
        Expectation all = new Expectation(series, noise, seasons, loads);
        if (loads.length < MIN_LOADS_TO_DROP_ONE) {
            return all;
        }
        int worst = IntStream.range(0, loads.length)
                .boxed()
                .max(Comparator.comparingDouble(index -> all.deviances[index]))
                .orElseThrow();
        Expectation others = new Expectation(
                series,
                noise,
                seasons,
                Arrays.stream(loads).filter(load -> load != loads[worst]).toArray());
        double typical = Math.max(1, Usual.median(Arrays.stream(others.deviances)) / MEDIAN_DEVIANCE);
        return all.deviances[worst] > INCIDENT * typical ? others : all;
    }

    private double[] deviances(boolean seasonal) {
        double[] each = new double[loads.length];
        for (int index = 0; index < loads.length; index++) {
            int load = loads[index];
            each[index] = noise.deviance(series.amounts()[load], series.rows()[load], withoutItself(load, seasonal));
        }
        return each;
    }

    private double withoutItself(int load, boolean seasonal) {
        return expected(load, seasonal, series.amounts()[load], series.rows()[load]);
    }

    /** A season's own figure is pulled towards the overall one, with the weight of half a load. */
    private double expected(int load, boolean seasonal, double ownAmount, double ownRows) {
        double flat = noise.estimate(amount - ownAmount, rows - ownRows);
        double pull = rows / Math.max(1, loads.length) / 2;
        return seasonal
                ? (seasonAmounts[seasons[load]] - ownAmount + pull * flat)
                        / (seasonRows[seasons[load]] - ownRows + pull)
                : flat;
    }

    /** For a later load. */
    double at(int load) {
        return expected(load, bySeason, 0, 0);
    }

    /** At least 1. */
    double dispersion() {
        return Math.max(1, Arrays.stream(deviances).average().orElse(1));
    }

    /** How much of one load's error carries over to the next, beyond what chance would show. */
    double correlation() {
        double products = 0;
        for (int index = 1; index < loads.length; index++) {
            products += error(index) * error(index - 1);
        }
        return loads.length == 0
                ? 0
                : Math.max(
                        0,
                        Math.min(
                                MAX_CORRELATION, products / loads.length / dispersion() - 1 / Math.sqrt(loads.length)));
    }

    private double error(int index) {
        int load = loads[index];
        return Math.signum(series.amounts()[load] - series.rows()[load] * withoutItself(load, bySeason))
                * Math.sqrt(deviances[index]);
    }

    int loads() {
        return loads.length;
    }

    double rows() {
        return rows;
    }

    /** The highest amount for each row that a load has had. */
    double peak() {
        return Arrays.stream(loads)
                .filter(load -> series.rows()[load] >= MIN_ROWS)
                .mapToDouble(load -> series.amounts()[load] / series.rows()[load])
                .max()
                .orElse(0);
    }

    /** The least that a load has had, as a share of what was expected of it. */
    double trough() {
        return Arrays.stream(loads)
                .filter(load -> series.rows()[load] * withoutItself(load, bySeason) >= MIN_ROWS)
                .mapToDouble(load -> series.amounts()[load] / series.rows()[load] / withoutItself(load, bySeason))
                .min()
                .orElse(1);
    }

    /** The share of the loads that had any amount at all. */
    double seen() {
        return Arrays.stream(loads).filter(load -> series.amounts()[load] > 0).count()
                / (double) Math.max(1, loads.length);
    }
}
