package io.driftscope.compute.metric;

import io.driftscope.duckdb.SqlType;
import io.driftscope.question.Display;

/**
 * A metric of a result.
 *
 * @param absentIsZero whether it is made of sums and counts, so that a side without rows counts as zero
 * @param additive whether the deltas of any groups add up to the delta of their union
 * @param sql the metric in brackets, without its alias
 */
public record Measure(
        String label,
        SqlType type,
        boolean isNumber,
        boolean absentIsZero,
        boolean additive,
        String sql,
        Display display) {
    /** For a metric whose label is its SQL. */
    public Measure(String label, SqlType type, boolean isNumber, boolean absentIsZero, boolean additive) {
        this(label, type, isNumber, absentIsZero, additive, "(" + label + ")", Display.PLAIN);
    }

    public Measure shown(Display other) {
        return new Measure(label, type, isNumber, absentIsZero, additive, sql, other);
    }
}
