package io.driftscope.compute.metric;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The metrics of one combination of dimension values, or of all rows.
 *
 * @param key a value for each dimension; NULL is a value like any other
 * @param inA whether any row of the group is in A
 */
public record Group(List<@Nullable String> key, boolean inA, boolean inB, List<Change> changes) {
    public Change change(int metric) {
        return changes.get(metric);
    }

    /** Only the deltas mean anything where the shared rows were not read. */
    Group deltasOnly() {
        return new Group(
                key,
                true,
                true,
                changes.stream()
                        .map(change -> new Change(null, null, change.delta()))
                        .toList());
    }
}
