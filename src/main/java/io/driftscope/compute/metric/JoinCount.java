package io.driftscope.compute.metric;

import io.driftscope.table.Lookup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How well a lookup fits the rows that pass the question's conditions on the facts.
 *
 * @param whole false where only the files that differ were counted
 * @param repeated the keys that match most rows more than once
 */
public record JoinCount(String alias, Side a, Side b, boolean whole, List<RepeatedKey> repeated) {
    /**
     * The counts of one side.
     *
     * @param rows before the join
     * @param extra the rows that the join added, by matching more than once
     */
    public record Side(Lookup lookup, long rows, long unmatched, long extra) {}

    /** The values of a key's columns, by their names. */
    public record RepeatedKey(List<String> names, List<@Nullable String> values, long matches) {}

    public boolean multiplies() {
        return a.extra() > 0 || b.extra() > 0;
    }

    public boolean hasUnmatched() {
        return a.unmatched() > 0 || b.unmatched() > 0;
    }
}
