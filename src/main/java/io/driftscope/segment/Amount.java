package io.driftscope.segment;

/**
 * What some rows add up to on one side.
 *
 * @param value the sum, or the numerator of a ratio
 * @param denominator zero for a sum
 */
public record Amount(long rows, double value, double denominator) {
    public static final Amount NONE = new Amount(0, 0, 0);

    public static Amount sum(long rows, double value) {
        return new Amount(rows, value, 0);
    }

    Amount plus(Amount other) {
        return new Amount(rows + other.rows, value + other.value, denominator + other.denominator);
    }

    boolean isFinite() {
        return Double.isFinite(value) && Double.isFinite(denominator);
    }
}
