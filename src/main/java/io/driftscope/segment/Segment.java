package io.driftscope.segment;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a change sits. The figures are doubles, for ranking and wording; exact amounts come from a query.
 *
 * @param conditions one to three, in the order of the dimensions
 * @param without the earlier segments that share rows with this one; those rows count there, and not here
 * @param changedRows the changed rows that it covers, or zero where they are not known
 * @param departure how far the metric at B lies from where the general movement would have put it: in the metric's
 *     units, as an effect on the total
 */
public record Segment(
        List<Condition> conditions,
        List<List<Condition>> without,
        Amount before,
        Amount after,
        long changedRows,
        double departure) {

    /** A dimension's name and one of its values, which is the very object that the cells were given. */
    public record Condition(String dimension, @Nullable Object value) {}
}
