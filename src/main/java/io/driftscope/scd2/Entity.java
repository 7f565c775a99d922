package io.driftscope.scd2;

import io.driftscope.compute.Cost;
import io.driftscope.scd2.audit.Fault;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entity's versions, from first to last.
 *
 * @param columns the names of each version's values
 * @param versionCount more than are listed if there are over {@link Entities#MAX_VERSIONS}
 * @param inSource the tracked values of its rows in the source, by column; absent if there is no source to ask
 */
public record Entity(
        EntityKey key,
        List<String> columns,
        List<Stage> versions,
        long versionCount,
        Optional<List<Map<String, @Nullable String>>> inSource,
        Cost cost) {
    /**
     * One version.
     *
     * @param to empty while it is open
     * @param changed the positions of the values that differ from the version before
     * @param gapFrom where the time without a version began, if this one ends such a time
     */
    public record Stage(
            Optional<Instant> from,
            Optional<Instant> to,
            boolean tombstone,
            List<@Nullable String> values,
            List<Integer> changed,
            List<Fault> faults,
            Optional<Instant> gapFrom) {}

    /** When it was deleted, if it has no open version. */
    public Optional<Instant> closed() {
        return (versionCount > versions.size()
                        || versions.stream().anyMatch(version -> version.to().isEmpty()))
                ? Optional.empty()
                : versions.stream()
                        .flatMap(version -> Stream.concat(version.from().stream(), version.to().stream()))
                        .max(Comparator.naturalOrder());
    }
}
