package io.driftscope.timeline.retention;

import io.driftscope.task.UserException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/**
 * A table's own settings for snapshot expiry, with Iceberg's defaults.
 *
 * @param enabled false if {@code gc.enabled} makes every expiry fail
 * @param maxRefAge empty if tags and branches are kept for good
 */
public record ExpiryPolicy(boolean enabled, Duration maxSnapshotAge, int minSnapshots, Optional<Duration> maxRefAge) {
    public static ExpiryPolicy of(TableMetadata metadata) {
        return new ExpiryPolicy(
                metadata.propertyAsBoolean(TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT),
                Duration.ofMillis(number(
                        metadata, TableProperties.MAX_SNAPSHOT_AGE_MS, TableProperties.MAX_SNAPSHOT_AGE_MS_DEFAULT)),
                (int) Math.min(
                        Integer.MAX_VALUE,
                        number(
                                metadata,
                                TableProperties.MIN_SNAPSHOTS_TO_KEEP,
                                TableProperties.MIN_SNAPSHOTS_TO_KEEP_DEFAULT)),
                limit(number(metadata, TableProperties.MAX_REF_AGE_MS, TableProperties.MAX_REF_AGE_MS_DEFAULT)));
    }

    /** The policy for one tag or branch, whose own settings come first. */
    public ExpiryPolicy on(SnapshotRef ref) {
        return new ExpiryPolicy(
                enabled,
                Optional.ofNullable(ref.maxSnapshotAgeMs())
                        .map(Duration::ofMillis)
                        .orElse(maxSnapshotAge),
                Objects.requireNonNullElse(ref.minSnapshotsToKeep(), minSnapshots),
                ref.maxRefAgeMs() == null ? maxRefAge : limit(ref.maxRefAgeMs()));
    }

    private static Optional<Duration> limit(long millis) {
        return millis == Long.MAX_VALUE ? Optional.empty() : Optional.of(Duration.ofMillis(millis));
    }

    private static long number(TableMetadata metadata, String property, long fallback) {
        try {
            return metadata.propertyAsLong(property, fallback);
        } catch (NumberFormatException failure) {
            throw new UserException(
                    "The table's " + property + " is \"" + metadata.property(property, "")
                            + "\", which is not a whole number.",
                    "Expiry fails until that is corrected.",
                    failure);
        }
    }
}
