package io.driftscope.findings.detect.arrival;

/** A {@link Signal} in one segment: each load's amount, and the rows that it is of. */
// The arrays hold many numbers, and are never compared.
@SuppressWarnings("ArrayRecordComponent")
record Series(double[] amounts, double[] rows) {
    /** Over the loads from {@code first} up to, but not including, {@code end}. */
    double amount(int first, int end) {
        return sum(amounts, first, end);
    }

    double rows(int first, int end) {
        return sum(rows, first, end);
    }

    /** Zero where there are no rows. */
    double mean(int first, int end) {
        double count = rows(first, end);
        return count == 0 ? 0 : amount(first, end) / count;
    }

    private static double sum(double[] values, int first, int end) {
        double sum = 0;
        for (int load = first; load < end; load++) {
            sum += values[load];
        }
        return sum;
    }
}
