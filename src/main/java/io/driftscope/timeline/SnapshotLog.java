package io.driftscope.timeline;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** What readers of main saw, and when. */
record SnapshotLog(TableMetadata metadata) {
    /** Empty before the log's first entry. PyIceberg logs every snapshot of a transaction, though readers see only the last. */
    Optional<HistoryEntry> at(Instant time) {
        List<HistoryEntry> log = metadata.snapshotLog();
        int entry = log.size() - 1;
        while (entry >= 0
                && Instant.ofEpochMilli(log.get(entry).timestampMillis()).isAfter(time)) {
            entry--;
        }
        MetadataLog transactions = new MetadataLog(metadata);
        while (entry > 0 && entry + 1 < log.size() && wasNeverSeen(transactions, log.get(entry), log.get(entry + 1))) {
            entry--;
        }
        return entry < 0 ? Optional.empty() : Optional.of(log.get(entry));
    }

    private boolean wasNeverSeen(MetadataLog transactions, HistoryEntry entry, HistoryEntry next) {
        Snapshot earlier = metadata.snapshot(entry.snapshotId());
        Snapshot later = metadata.snapshot(next.snapshotId());
        return earlier != null
                && later != null
                && earlier.timestampMillis() == entry.timestampMillis()
                && transactions.hasBoth(earlier, later);
    }
}
