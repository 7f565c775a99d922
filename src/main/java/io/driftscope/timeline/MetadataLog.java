package io.driftscope.timeline;

import java.time.Duration;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** When a table's recent metadata files were written. Each is one transaction, dated like its last snapshot. */
final class MetadataLog {
    /** Longer than any single write, so that metadata with rewritten times is not mistaken for a transaction. */
    private static final Duration MAX_TRANSACTION = Duration.ofHours(6);

    private final NavigableSet<Long> fileTimes = new TreeSet<>();
    private final TableMetadata metadata;
    private @Nullable Set<Long> snapshotTimes;

    MetadataLog(TableMetadata metadata) {
        metadata.previousFiles().forEach(file -> fileTimes.add(file.timestampMillis()));
        fileTimes.add(metadata.lastUpdatedMillis());
        this.metadata = metadata;
    }

    /** Computed lazily, as most calls do not need them. */
    private Set<Long> snapshotTimes() {
        if (snapshotTimes == null) {
            snapshotTimes =
                    metadata.snapshots().stream().map(Snapshot::timestampMillis).collect(Collectors.toSet());
        }
        return snapshotTimes;
    }

    /** Whether a metadata file had this snapshot as its last. */
    boolean ends(Snapshot snapshot) {
        return fileTimes.contains(snapshot.timestampMillis());
    }

    /** Whether the log proves that both were committed together, so that no reader saw the earlier one. */
    boolean hasBoth(Snapshot earlier, Snapshot later) {
        return laterEnd(earlier).filter(end -> end >= later.timestampMillis()).isPresent();
    }

    private Optional<Long> laterEnd(Snapshot snapshot) {
        long time = snapshot.timestampMillis();
        return Optional.ofNullable(fileTimes.ceiling(time))
                .filter(end -> end > time && end - time <= MAX_TRANSACTION.toMillis())
                .filter(end -> fileTimes.first() < time && snapshotTimes().contains(end));
    }

    /**
     * Whether expiry is possible: it needs an earlier commit besides the table's creation, and a later one that writes
     * no snapshot.
     */
    boolean allowsExpiryBefore(Snapshot snapshot) {
        long time = snapshot.timestampMillis();
        boolean isShortened = metadata.previousFiles().size()
                >= metadata.propertyAsInt(
                        TableProperties.METADATA_PREVIOUS_VERSIONS_MAX,
                        TableProperties.METADATA_PREVIOUS_VERSIONS_MAX_DEFAULT);
        return (isShortened || fileTimes.headSet(time, false).size() > 1)
                && !snapshotTimes().containsAll(fileTimes.tailSet(time, false));
    }
}
