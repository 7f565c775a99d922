package io.driftscope.verify;

import io.driftscope.engine.EngineProfile;
import io.driftscope.table.OpenTable;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import org.apache.iceberg.Snapshot;

/** Compares the snapshot that an engine takes to be current with the table's own. */
final class EngineFreshness {
    private static final DateTimeFormatter MINUTES =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private EngineFreshness() {}

    /** Empty where they are the same. */
    static Optional<String> note(EngineProfile engine, String engineSnapshot, OpenTable table) {
        Snapshot current = table.metadata().currentSnapshot();
        if (current == null || engineSnapshot.equals(Long.toString(current.snapshotId()))) {
            return Optional.empty();
        }
        String start = engine.label() + " takes snapshot " + engineSnapshot;
        return Optional.of(
                table.metadata().snapshots().stream()
                        .filter(snapshot -> engineSnapshot.equals(Long.toString(snapshot.snapshotId())))
                        .findFirst()
                        .map(known -> start + " of " + time(known) + " to be current, and the table is at "
                                + current.snapshotId() + " of " + time(current)
                                + ". Until it refreshes, dashboards on it show the figures of that snapshot.")
                        .orElse(
                                start
                                        + " to be current, which is not known here. The table has moved on since it was loaded, or the name leads to another table."));
    }

    private static String time(Snapshot snapshot) {
        return MINUTES.format(Instant.ofEpochMilli(snapshot.timestampMillis()));
    }
}
