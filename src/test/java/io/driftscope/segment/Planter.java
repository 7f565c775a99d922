package io.driftscope.segment;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the benchmark's tables. docs/segments.md describes them. */
final class Planter {
    enum Scenario {
        FEW_ROWS,
        NO_NOISE,
        NOISE,
        ROUGH
    }

    private static final int[] CARDINALITIES = {2, 3, 4, 5, 6, 8, 12, 20, 40};
    private static final double MIN_SHARE = 0.001;
    private static final double MAX_SHARE = 0.4;

    private final Random random;
    private final Scenario scenario;
    private final boolean ratio;
    private final List<String> dimensions = new ArrayList<>();
    /** By dimension and value, the logs of its effect on size, on the rate, and on the movement. */
    private final List<double[][]> effects = new ArrayList<>();

    Planter(long seed, Scenario scenario) {
        random = new Random(new SplittableRandom(seed).nextLong());
        this.scenario = scenario;
        ratio = seed % 2 == 1;
    }

    Planted plant(int causes) {
        return plant(causes, 3 + random.nextInt(4), 300 + random.nextInt(2700));
    }

    Planted plant(int causes, int dimensionCount, int draws) {
        for (int d = 0; d < dimensionCount; d++) {
            dimensions.add("d" + d);
            double[][] values =
                    new double[CARDINALITIES[d == 0 ? 5 + random.nextInt(4) : random.nextInt(CARDINALITIES.length)]][];
            Arrays.setAll(values, v ->
                    new double[] {-0.8 * Math.log(v + 1), 0.3 * random.nextGaussian(), 0.03 * random.nextGaussian()});
            effects.add(values);
        }
        List<Planted.Row> expected = expectedRows(draws);
        Map<Set<Segment.Condition>, Double> factors = new LinkedHashMap<>();
        for (int tries = 0; factors.size() < causes && tries < 200; tries++) {
            cause(expected, factors.keySet(), 1 + random.nextInt(3)).ifPresent(cause -> factors.put(cause, factor()));
        }
        double general = 1 + (0.1 * (random.nextDouble() - 0.5));
        double noise = 0.02 + (0.08 * random.nextDouble());
        List<Planted.Row> rows = new ArrayList<>();
        for (Planted.Row row : expected) {
            double factor = factors.entrySet().stream()
                    .filter(cause -> row.meets(dimensions, cause.getKey()))
                    .mapToDouble(Map.Entry::getValue)
                    .findFirst()
                    .orElse(1);
            rows.add(observed(row, factor, general, noise));
        }
        return new Planted(dimensions, ratio, rows, factors.keySet(), scenario == Scenario.FEW_ROWS);
    }

    private List<Planted.Row> expectedRows(int draws) {
        Set<List<Integer>> present = new LinkedHashSet<>();
        for (int i = 0; i < draws; i++) {
            present.add(effects.stream()
                    .map(values -> (int) (values.length * Math.pow(random.nextDouble(), 1.5)))
                    .toList());
        }
        double[] sizes = present.stream()
                .mapToDouble(values -> Math.exp(effect(values, 0) + random.nextGaussian()))
                .toArray();
        double rate = 0.01 + (0.04 * random.nextDouble());
        double meanCount = scenario == Scenario.ROUGH ? 20 + random.nextInt(80) : 100 + random.nextInt(900);
        double scale = meanCount / Arrays.stream(sizes).average().orElseThrow();
        List<Planted.Row> rows = new ArrayList<>();
        for (List<Integer> values : present) {
            double count = sizes[rows.size()] * scale;
            Amount amount = new Amount(
                    scenario == Scenario.FEW_ROWS ? 1 + (long) (count / 10) : 1,
                    count * Math.exp(effect(values, 1) + (0.3 * random.nextGaussian())),
                    ratio ? Math.ceil(count / rate) : 0);
            rows.add(new Planted.Row(values, amount, amount, 0));
        }
        return rows;
    }

    /** A cause must be recoverable in principle: it needs each of its conditions, and is mostly outside any other. */
    private Optional<Set<Segment.Condition>> cause(
            List<Planted.Row> rows, Set<Set<Segment.Condition>> others, int depth) {
        double total = rows.stream().mapToDouble(row -> row.before().value()).sum();
        for (int tries = 0; tries < 30; tries++) {
            List<Integer> values = rows.get(random.nextInt(rows.size())).values();
            Set<Segment.Condition> cause = random.ints(0, dimensions.size())
                    .distinct()
                    .limit(depth)
                    .mapToObj(d -> new Segment.Condition(dimensions.get(d), values.get(d)))
                    .collect(toSet());
            double size = size(rows, cause);
            boolean needsAll = cause.stream()
                    .allMatch(dropped -> size
                            < 0.9
                                    * size(
                                            rows,
                                            cause.stream()
                                                    .filter(kept -> !kept.equals(dropped))
                                                    .collect(toSet())));
            boolean apart = others.stream()
                    .allMatch(other -> size(
                                    rows,
                                    Stream.concat(cause.stream(), other.stream())
                                            .collect(toSet()))
                            < 0.5 * Math.min(size, size(rows, other)));
            if (size >= MIN_SHARE * total && size <= MAX_SHARE * total && needsAll && apart) {
                return Optional.of(cause);
            }
        }
        return Optional.empty();
    }

    private double size(List<Planted.Row> rows, Set<Segment.Condition> conditions) {
        return rows.stream()
                .filter(row -> row.meets(dimensions, conditions))
                .mapToDouble(row -> row.before().value())
                .sum();
    }

    private double factor() {
        double factor = 1.5 + (2.5 * random.nextDouble());
        return random.nextBoolean() ? factor : 1 / factor;
    }

    private Planted.Row observed(Planted.Row row, double factor, double general, double noise) {
        Amount base = row.before();
        if (scenario == Scenario.FEW_ROWS) {
            // A cause restates 38 to 100% of its rows, and one row in 2,000 elsewhere is restated too.
            double chance = factor == 1 ? 0.0005 : Math.max(factor, 1 / factor) / 4;
            long changed =
                    random.doubles(base.rows()).filter(draw -> draw < chance).count();
            double value = base.value() * (1 + ((factor == 1 ? 0.5 : factor - 1) * changed / base.rows()));
            return new Planted.Row(row.values(), base, new Amount(base.rows(), value, base.denominator()), changed);
        }
        if (scenario == Scenario.NO_NOISE) {
            return new Planted.Row(
                    row.values(), base, new Amount(1, base.value() * general * factor, base.denominator()), 0);
        }
        double move = scenario == Scenario.NOISE
                ? factor
                : Math.pow(factor, Math.exp(0.4 * random.nextGaussian())) * Math.exp(effect(row.values(), 2));
        return new Planted.Row(row.values(), noisy(base, 1, noise), noisy(base, general * move, noise), 0);
    }

    private Amount noisy(Amount base, double move, double noise) {
        double traffic = ratio ? Math.exp(0.2 * random.nextGaussian()) : 1;
        double error = scenario == Scenario.ROUGH
                ? Math.max(-2, Math.min(2, noise * studentT3()))
                : noise * random.nextGaussian();
        return new Amount(
                1,
                poisson(random, base.value() * traffic * move * Math.exp(error)),
                Math.ceil(base.denominator() * traffic));
    }

    private double studentT3() {
        return random.nextGaussian()
                / Math.sqrt(DoubleStream.generate(random::nextGaussian)
                                .limit(3)
                                .map(z -> z * z)
                                .sum()
                        / 3);
    }

    static double poisson(Random random, double mean) {
        if (mean > 50) {
            return Math.max(0, Math.rint(mean + (Math.sqrt(mean) * random.nextGaussian())));
        }
        int count = 0;
        for (double time = -Math.log(random.nextDouble()); time < mean; time -= Math.log(random.nextDouble())) {
            count++;
        }
        return count;
    }

    private double effect(List<Integer> values, int kind) {
        return IntStream.range(0, values.size())
                .mapToDouble(d -> effects.get(d)[values.get(d)][kind])
                .sum();
    }
}
