package io.driftscope.segment;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes small tables like those of a service's monitoring: failures over sessions, a few giant cells, a long tail
 * of cells that come and go, and an incident that is large enough to have raised an alarm.
 */
final class TrafficPlanter {
    private static final List<String> DIMENSIONS = List.of("d0", "d1", "d2", "d3", "d4");
    private static final int[] MAX_VALUES = {10, 8, 2, 6, 12};
    private static final double MIN_TOTAL_RISE = 0.2;

    private record Cell(List<Integer> values, double sessions, double rate) {
        boolean meets(Set<Segment.Condition> cause) {
            return cause.stream()
                    .allMatch(condition -> values.get(DIMENSIONS.indexOf(condition.dimension()))
                            .equals(condition.value()));
        }
    }

    private final Random random;

    TrafficPlanter(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    Planted plant(int causes) {
        List<Cell> cells = cells();
        Map<Set<Segment.Condition>, Double> factors = new LinkedHashMap<>();
        for (int tries = 0; factors.size() < causes && tries < 500; tries++) {
            Set<Segment.Condition> cause = cause(cells);
            double factor = 2 * Math.pow(8, random.nextDouble());
            if (isRecoverable(cells, cause, factors.keySet())
                    && failures(cells, cause) * (factor - 1) >= MIN_TOTAL_RISE * failures(cells, Set.of())) {
                factors.put(cause, factor);
            }
        }
        double wobble = 0.05 + (0.2 * random.nextDouble());
        double unevenness = 0.2 + (0.5 * random.nextDouble());
        double general = Math.exp(0.05 * random.nextGaussian());
        List<Planted.Row> rows = new ArrayList<>();
        for (Cell cell : cells) {
            double excess = factors.entrySet().stream()
                    .filter(cause -> cell.meets(cause.getKey()))
                    .mapToDouble(cause -> cause.getValue() - 1)
                    .sum();
            Amount before = observed(cell, 1, wobble);
            Amount after =
                    observed(cell, general * (1 + (excess * Math.exp(unevenness * random.nextGaussian()))), wobble);
            if (before.rows() + after.rows() > 0) {
                rows.add(new Planted.Row(cell.values(), before, after, 0));
            }
        }
        return new Planted(DIMENSIONS, true, rows, factors.keySet(), false);
    }

    private List<Cell> cells() {
        int[] counts = Arrays.stream(MAX_VALUES)
                .map(most -> 2 + random.nextInt(most - 1))
                .toArray();
        double[][] onRate = Arrays.stream(counts)
                .mapToObj(count -> DoubleStream.generate(() -> 0.3 * random.nextGaussian())
                        .limit(count)
                        .toArray())
                .toArray(double[][]::new);
        double rate = 0.005 + (0.03 * random.nextDouble());
        Map<List<Integer>, Cell> cells = new LinkedHashMap<>();
        for (int draw = (int) (30 * Math.pow(20, random.nextDouble())); draw > 0; draw--) {
            List<Integer> values = Arrays.stream(counts)
                    .mapToObj(count -> (int) (count * Math.pow(random.nextDouble(), 2)))
                    .toList();
            double size = values.stream()
                            .mapToDouble(value -> -0.9 * Math.log(value + 1))
                            .sum()
                    + (2 * random.nextGaussian());
            double own = IntStream.range(0, counts.length)
                            .mapToDouble(d -> onRate[d][values.get(d)])
                            .sum()
                    + (0.4 * random.nextGaussian());
            cells.put(values, new Cell(values, Math.exp(size), Math.min(0.2, rate * Math.exp(own))));
        }
        double scale = 5000
                * Math.pow(100, random.nextDouble())
                / cells.values().stream().mapToDouble(Cell::sessions).sum();
        return cells.values().stream()
                .map(cell -> new Cell(cell.values(), cell.sessions() * scale, cell.rate()))
                .toList();
    }

    private Set<Segment.Condition> cause(List<Cell> cells) {
        List<Integer> values = cells.get(random.nextInt(cells.size())).values();
        int depth = 1 + (int) (3 * Math.pow(random.nextDouble(), 2));
        return random.ints(0, DIMENSIONS.size())
                .distinct()
                .limit(depth)
                .mapToObj(d -> new Segment.Condition(DIMENSIONS.get(d), values.get(d)))
                .collect(toSet());
    }

    private static boolean isRecoverable(
            List<Cell> cells, Set<Segment.Condition> cause, Set<Set<Segment.Condition>> others) {
        double size = failures(cells, cause);
        return cause.stream()
                        .allMatch(dropped -> size
                                < 0.8
                                        * failures(
                                                cells,
                                                cause.stream()
                                                        .filter(kept -> !kept.equals(dropped))
                                                        .collect(toSet())))
                && others.stream()
                        .allMatch(other -> failures(
                                        cells,
                                        Stream.concat(cause.stream(), other.stream())
                                                .collect(toSet()))
                                < 0.3 * Math.min(size, failures(cells, other)));
    }

    private static double failures(List<Cell> cells, Set<Segment.Condition> cause) {
        return cells.stream()
                .filter(cell -> cell.meets(cause))
                .mapToDouble(cell -> cell.sessions() * cell.rate())
                .sum();
    }

    private Amount observed(Cell cell, double factor, double wobble) {
        double sessions = Planter.poisson(random, cell.sessions() * Math.exp(0.05 * random.nextGaussian()));
        double noise = wobble * random.nextGaussian() * (random.nextInt(20) == 0 ? 4 : 1);
        double rate = Math.min(0.9, cell.rate() * factor * Math.exp(noise));
        return sessions == 0
                ? Amount.NONE
                : new Amount(1, Math.min(sessions, Planter.poisson(random, sessions * rate)), sessions);
    }
}
