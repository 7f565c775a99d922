package io.driftscope.rows;

import io.driftscope.compute.changes.ChangeKind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One inserted, deleted or updated row, as text.
 *
 * @param before a value for each column; empty for an insert, as {@code after} is for a delete
 * @param changed the positions of the columns that an update changed
 */
public record RowChange(
        ChangeKind kind, List<@Nullable String> before, List<@Nullable String> after, Set<Integer> changed) {
    /** The row as it last was. */
    public List<@Nullable String> latest() {
        return kind == ChangeKind.DELETED ? before : after;
    }
}
