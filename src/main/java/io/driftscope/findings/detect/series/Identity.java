package io.driftscope.findings.detect.series;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A sum that a table's columns always keep: a total is its parts, or a running total grows by a flow. Columns go by
 * their numbers among the measures.
 *
 * @param isRunning whether the parts add up to the total's step from the period before
 */
record Identity(int total, List<Integer> parts, boolean isRunning) {
    /** All combinations are tried, so only among this many measures. */
    private static final int MAX_MEASURES = 32;

    private static final int MAX_PARTS = 3;
    private static final int MAX_SAMPLES = 300;
    /** It must hold in this many rows in which no part is zero. */
    private static final int MIN_SAMPLES = 20;
    /** One earlier typo does not undo it. */
    private static final int MAX_EXCEPTIONS = 1;
    /** Parts that were rounded to cents may miss their total by this much. */
    private static final double ROUNDING = 0.021;

    private record Sample(PeriodCells before, PeriodCells cells, int entity) {}

    /** Those that hold in the latest of these periods. */
    static List<Identity> in(List<PeriodCells> periods, int measures) {
        List<Sample> samples = new ArrayList<>();
        for (int at = periods.size() - 1; at > 0 && samples.size() < MAX_SAMPLES; at--) {
            for (int entity : periods.get(at).entities().limit(MAX_SAMPLES / 4).toArray()) {
                samples.add(new Sample(periods.get(at - 1), periods.get(at), entity));
            }
        }
        int columns = Math.min(measures, MAX_MEASURES);
        List<List<Integer>> combinations = combinations(0, columns, MAX_PARTS).toList();
        return IntStream.range(0, columns)
                .boxed()
                .flatMap(total -> combinations.stream()
                        .filter(parts -> !parts.contains(total))
                        .map(parts -> new Identity(total, parts, parts.size() == 1)))
                .filter(identity -> identity.holdsIn(samples))
                .toList();
    }

    private static Stream<List<Integer>> combinations(int first, int end, int size) {
        return size == 0
                ? Stream.empty()
                : IntStream.range(first, end)
                        .boxed()
                        .flatMap(head -> Stream.concat(
                                        Stream.of(List.<Integer>of()), combinations(head + 1, end, size - 1))
                                .map(tail -> Stream.concat(Stream.of(head), tail.stream())
                                        .toList()));
    }

    private boolean holdsIn(List<Sample> samples) {
        int exceptions = 0;
        int telling = 0;
        for (Sample sample : samples) {
            double excess = excess(sample.before(), sample.cells(), sample.entity());
            if (Math.abs(excess) > 0 && ++exceptions > MAX_EXCEPTIONS) {
                return false;
            } else if (excess == 0
                    && parts.stream()
                            .allMatch(part -> Math.abs(sample.cells().value(part, sample.entity())) > ROUNDING)) {
                telling++;
            }
        }
        return telling >= MIN_SAMPLES;
    }

    /** By how much the total exceeds its parts: 0 if it holds, and NaN if a value is missing. */
    double excess(PeriodCells before, PeriodCells cells, int entity) {
        double excess = cells.value(total, entity) - (isRunning ? before.value(total, entity) : 0);
        for (int part : parts) {
            excess -= cells.value(part, entity);
        }
        return Math.abs(excess) <= ROUNDING ? 0 : excess;
    }

    IntStream columns() {
        return IntStream.concat(IntStream.of(total), parts.stream().mapToInt(Integer::intValue));
    }

    /** What one of its columns would have to be, for it to hold. */
    double mended(int column, double value, double excess) {
        return column == total ? value - excess : value + excess;
    }
}
