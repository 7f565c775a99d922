package io.driftscope.timeline;

import io.driftscope.table.Comparison;
import io.driftscope.table.Lookup;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.HistoryEntry;

/**
 * A change to a lookup table that the main table's rows are joined to.
 *
 * @param lookup as it stood afterwards
 * @param timeline the lookup table's own
 * @param time when the run became current, which for a published branch is later than it was written
 * @param change the rows of that moment, under the lookups just before it and just after
 */
public record LookupCommit(Lookup lookup, Timeline timeline, Run run, Instant time, Comparison change) {
    public Commit commit() {
        return run.commit();
    }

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
            List<HistoryEntry> log = other.metadata().snapshotLog();
            for (int entry = log.size() - 1; entry >= 0; entry--) {
                Instant time = Instant.ofEpochMilli(log.get(entry).timestampMillis());
                Optional<Run> run = Optional.ofNullable(
                                other.metadata().snapshot(log.get(entry).snapshotId()))
                        .flatMap(snapshot -> timeline.runAt(other.at(snapshot).seenAt(time)));
                while (entry > 0 && isEarlierPart(log.get(entry - 1), run)) {
                    entry--;
                }
                Instant justBefore = Instant.ofEpochMilli(log.get(entry).timestampMillis() - 1);
                Optional<Version> rows = Lookups.current(table, time)
                        .filter(version -> version.snapshot().isPresent());
                if (rows.isPresent() && run.isPresent()) {
                    Comparison change = new Comparison(
                            Lookups.join(rows.get().seenAt(justBefore), lookups),
                            Lookups.join(rows.get().seenAt(time), lookups));
                    Lookup after = change.b().lookups().get(i);
                    if (after.version().id().equals(run.get().end().id())) {
                        found.add(new LookupCommit(after, timeline, run.get(), time, change));
                    }
                }
            }
        }
        found.sort(Comparator.comparing(LookupCommit::time));
        return List.copyOf(found);
    }

    private static boolean isEarlierPart(HistoryEntry entry, Optional<Run> run) {
        return run.stream()
                .flatMap(found -> found.commits().stream().limit(found.commits().size() - 1L))
                .anyMatch(commit -> commit.id() == entry.snapshotId());
    }
}
