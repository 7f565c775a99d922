package io.driftscope.timeline;

import io.driftscope.table.Comparison;
import io.driftscope.table.Lookup;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Chooses each lookup table's snapshot for the time of the version that it is joined to. It reads only metadata. */
public final class Lookups {
    private Lookups() {}

    /** The version with these lookups: the pinned ones as they are, the others as they stood at its moment. */
    public static Version join(Version version, List<Lookup> lookups) {
        return version.joining(lookups.stream()
                .map(lookup -> lookup.isPinned() ? lookup : at(lookup, version.lookupMoment()))
                .toList());
    }

    /** An empty side has no moment and no row to join, and takes the other side's lookups. */
    public static Comparison join(Comparison comparison, List<Lookup> ofA, List<Lookup> ofB) {
        Version a = join(comparison.a(), ofA);
        Version b = join(comparison.b(), ofB);
        return new Comparison(
                a.snapshot().isEmpty() ? a.joining(b.lookups()) : a,
                b.snapshot().isEmpty() ? b.joining(a.lookups()) : b,
                comparison.mapping());
    }

    /** Copies the lookups of {@code old} to each side of {@code next} that has none. */
    public static Comparison carry(Comparison old, Comparison next) {
        Comparison joined = join(next, old.a().lookups(), old.b().lookups());
        return new Comparison(
                next.a().lookups().isEmpty() ? joined.a() : next.a(),
                next.b().lookups().isEmpty() ? joined.b() : next.b(),
                next.mapping());
    }

    /**
     * The lookups to use at times other than A and B. One stays pinned only if both sides pin it to the same snapshot.
     */
    public static List<Lookup> overTime(Comparison comparison) {
        return comparison.b().lookups().stream()
                .map(lookup -> lookup.isPinned() && comparison.a().lookups().contains(lookup)
                        ? lookup
                        : lookup.at(lookup.version(), Lookup.Choice.BY_TIME))
                .toList();
    }

    /** Both sides under B's lookups, which then stay as they are at any other moment too. */
    public static Comparison underB(Comparison comparison) {
        List<Lookup> pinned =
                comparison.b().lookups().stream().map(Lookup::pinned).toList();
        return new Comparison(comparison.a().joining(pinned), comparison.b().joining(pinned), comparison.mapping());
    }

    private static Lookup at(Lookup lookup, Instant moment) {
        return current(lookup.table(), moment)
                .map(version -> lookup.at(version, Lookup.Choice.BY_TIME))
                .orElseGet(() -> lookup.at(lookup.table().empty(), Lookup.Choice.EXPIRED));
    }

    /** The table as it stood at a moment, unless that has expired. Before its first commit it has no rows. */
    public static Optional<Version> current(OpenTable table, Instant moment) {
        TableMetadata metadata = table.metadata();
        Snapshot head = metadata.currentSnapshot();
        List<HistoryEntry> log = metadata.snapshotLog();
        if (head == null) {
            return Optional.of(table.empty());
        }
        if (moment.equals(Version.NOW)
                || (log.isEmpty() && !table.at(head).lookupMoment().isAfter(moment))) {
            return Optional.of(table.at(head));
        }
        Optional<HistoryEntry> entry = new SnapshotLog(metadata).at(moment);
        if (entry.isPresent()) {
            return Optional.ofNullable(metadata.snapshot(entry.get().snapshotId()))
                    .map(table::at);
        }
        return Optional.ofNullable(
                        log.isEmpty() ? head : metadata.snapshot(log.get(0).snapshotId()))
                .filter(new Ancestry(metadata)::isFirst)
                .map(first -> table.empty());
    }

    /** Unpins lookups that were stored by snapshot id, if choosing by some time gives exactly the same snapshots. */
    public static Comparison unpinned(Comparison comparison) {
        return new Comparison(unpinned(comparison.a()), unpinned(comparison.b()), comparison.mapping());
    }

    private static Version unpinned(Version version) {
        Instant latest = Stream.concat(
                        Stream.of(version), version.lookups().stream().map(Lookup::version))
                .flatMap(read -> read.committed().stream())
                .max(Comparator.naturalOrder())
                .orElse(Version.NOW);
        Version byTime = join(
                version.seenAt(latest),
                version.lookups().stream()
                        .map(lookup -> lookup.at(lookup.version(), Lookup.Choice.BY_TIME))
                        .toList());
        return !version.lookups().isEmpty() && byTime.key().equals(version.key()) ? byTime : version;
    }
}
