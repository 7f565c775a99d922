package io.driftscope.timeline;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Lookup;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.HistoryEntry;

/**
 * A moment at which a lookup table changed under a table's rows.
 *
 * @param lookup as it stood afterwards
 * @param timeline the lookup table's own
 * @param time when the commit became current, which after a rollback is later than it was made
 * @param change the rows of that moment, under the lookups just before it and just after
 */
public record LookupCommit(Lookup lookup, Timeline timeline, Commit commit, Instant time, Comparison change) {
    /** Oldest first. Pinned lookups never change, and a commit that met no rows of the table is left out. */
    public static List<LookupCommit> all(OpenTable table, List<Lookup> lookups) {
        List<LookupCommit> found = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < lookups.size(); i++) {
            OpenTable other = lookups.get(i).table();
            if (lookups.get(i).isPinned()
                    || other.metadataLocation().equals(table.metadataLocation())
                    || !seen.add(other.metadataLocation())) {
                continue;
            }
            Timeline timeline = new Timeline(other);
            for (HistoryEntry entry : other.metadata().snapshotLog()) {
                Instant time = Instant.ofEpochMilli(entry.timestampMillis());
                Optional<Version> rows = Lookups.current(table, time)
                        .filter(version -> version.snapshot().isPresent());
                if (rows.isPresent()) {
                    Comparison change = new Comparison(
                            Lookups.join(rows.get().seenAt(time.minusMillis(1)), lookups),
                            Lookups.join(rows.get().seenAt(time), lookups));
                    Lookup after = change.b().lookups().get(i);
                    timeline.commit(after.version())
                            .filter(commit -> commit.id() == entry.snapshotId())
                            .ifPresent(commit -> found.add(new LookupCommit(after, timeline, commit, time, change)));
                }
            }
        }
        found.sort(Comparator.comparing(LookupCommit::time));
        return List.copyOf(found);
    }
}
