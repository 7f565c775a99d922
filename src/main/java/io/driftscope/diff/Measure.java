package io.driftscope.diff;

import io.driftscope.duckdb.SqlType;

/**
 * A metric of a result.
 *
 * @param absentIsZero whether it is made of sums and counts, so that a side without rows counts as zero
 * @param additive whether the deltas of any groups add up to the delta of their union
 */
public record Measure(String label, SqlType type, boolean isNumber, boolean absentIsZero, boolean additive) {}
