package io.driftscope.segment;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * How far each cell moved, once the general movement is taken out. The measure is the score statistic of a rate ratio:
 * near the log of the ratio for small moves, and bounded, so that a cell that starts or ends at zero does not give infinity.
 */
final class CellMovements {
    private static final double MOSTLY = 0.75;

    final double[] moves;
    /** Measures of each cell's size, any of which may govern its noise. The first is zero for a cell that says nothing. */
    final double[][] sizes;
    /** Cells of a ratio that exist on one side only, and are compared with the whole table's ratio on the other. */
    final BitSet oneSided = new BitSet();
    /** Whether the values are whole numbers, so that rounding hides a small move of a small cell. */
    private final boolean whole;
    /** The log of the general movement. */
    final double general;

    /** Takes the general movement from the cells outside {@code segments}. */
    CellMovements(List<CellTable.Cell> given, boolean ratio, BitSet segments) {
        List<CellTable.Cell> cells = ratio && isMostlySuccesses(given)
                ? given.stream().map(CellTable.Cell::failures).toList()
                : given;
        whole = cells.stream().allMatch(cell -> cell.after.value() == Math.rint(cell.after.value()));
        moves = new double[cells.size()];
        sizes = new double[ratio ? 3 : 2][cells.size()];
        double factor = medianFactor(cells, ratio, segments);
        general = Math.log(factor);
        Amount allBefore =
                cells.stream().map(cell -> cell.before).filter(Amount::isFinite).reduce(Amount.NONE, Amount::plus);
        double usualRatio = allBefore.denominator() == 0 ? 0 : allBefore.value() / allBefore.denominator();
        for (int i = 0; i < moves.length; i++) {
            Amount before = cells.get(i).before;
            Amount after = cells.get(i).after;
            if (!before.isFinite() || !after.isFinite() || (ratio && after.denominator() == 0)) {
                continue;
            }
            if (ratio && before.denominator() == 0) {
                oneSided.set(i);
                before = new Amount(after.rows(), usualRatio * after.denominator(), after.denominator());
            }
            double exposureBefore = ratio ? Math.abs(before.denominator()) : 1;
            double exposureAfter = factor * (ratio ? Math.abs(after.denominator()) : 1);
            double share = exposureAfter / (exposureBefore + exposureAfter);
            double information = (Math.abs(before.value()) + Math.abs(after.value())) * share * (1 - share);
            if (information > 0) {
                double score = (after.value() * (1 - share)) - (before.value() * share);
                moves[i] = (before.value() + after.value() < 0 ? -score : score) / information;
                sizes[0][i] = information;
                sizes[1][i] = Math.max(1, before.rows() + after.rows());
                if (ratio) {
                    sizes[2][i] = exposureBefore * share;
                }
            }
        }
    }

    /** Rounding to a whole number has a variance of 1/12, and a cell's value is about twice its information. */
    double roundingVariance(int cell) {
        double value = Math.max(1, 2 * sizes[0][cell]);
        return whole ? 1 / (12 * value * value) : 0;
    }

    boolean speaks(int cell) {
        return sizes[0][cell] > 0;
    }

    /** A share near one moves little, while its complement multiplies: 99% to 97% is three times the failures. */
    private static boolean isMostlySuccesses(List<CellTable.Cell> cells) {
        Predicate<Amount> isShare = amount -> amount.value() >= 0 && amount.value() <= amount.denominator();
        return cells.stream().allMatch(cell -> isShare.test(cell.before) && isShare.test(cell.after))
                && cells.stream()
                                .mapToDouble(cell -> cell.before.value() - (MOSTLY * cell.before.denominator()))
                                .sum()
                        > 0;
    }

    private static double medianFactor(List<CellTable.Cell> cells, boolean ratio, BitSet segments) {
        double[] factors = IntStream.range(0, cells.size())
                .filter(i -> !segments.get(i))
                .mapToObj(cells::get)
                .mapToDouble(cell -> cell.after.value()
                        / cell.before.value()
                        * (ratio ? cell.before.denominator() / cell.after.denominator() : 1))
                .filter(factor -> factor > 0 && Double.isFinite(factor))
                .sorted()
                .toArray();
        return factors.length == 0 ? 1 : factors[factors.length / 2];
    }
}
