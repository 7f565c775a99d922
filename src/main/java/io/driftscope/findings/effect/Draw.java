package io.driftscope.findings.effect;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One of the tries that make up an estimate. They differ in the rows that they borrow, and in how far they put an
 * uncertain quantity from its expected value. The extremes give the estimate's range.
 *
 * @param position from 0 up to 1, where among the earlier rows it starts to borrow
 * @param deviation in standard deviations
 */
public record Draw(double position, double deviation) {
    static final List<Draw> EXACT = List.of(new Draw(0, 0));
    /** They reach two standard deviations each way, so that the range holds the truth some nineteen times in twenty. */
    static final List<Draw> SEVERAL = of(0, 0.6, -0.6, 1.2, -1.2, 2, -2);
    /** Where each costs a scan of a large table. */
    static final List<Draw> FEW = of(0, 2, -2);

    private static List<Draw> of(double... deviations) {
        return IntStream.range(0, deviations.length)
                .mapToObj(index -> new Draw((double) index / deviations.length, deviations[index]))
                .toList();
    }
}
