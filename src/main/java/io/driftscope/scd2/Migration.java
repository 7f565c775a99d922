package io.driftscope.scd2;

import io.driftscope.compute.Cost;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The versions on which an old history table and its replacement differ.
 *
 * @param columns those that were compared, by their names in the replacement
 * @param unmatched the columns that only one of the two has
 * @param keys how many entities differ
 * @param differences the first ones, by key and start
 */
public record Migration(
        Scd2Table old,
        Scd2Table replacement,
        List<String> key,
        List<String> columns,
        List<String> unmatched,
        long shared,
        long onlyOld,
        long onlyNew,
        long keys,
        List<Difference> differences,
        Cost cost) {
    /** A version that only one table has, or that one has {@code copies} times more often. */
    public record Difference(
            EntityKey key,
            boolean inOld,
            Optional<Instant> from,
            Optional<Instant> to,
            List<@Nullable String> values,
            long copies) {}

    public boolean agrees() {
        return onlyOld == 0 && onlyNew == 0;
    }
}
