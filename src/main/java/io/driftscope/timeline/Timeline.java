package io.driftscope.timeline;

import static java.util.Objects.requireNonNull;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.Version;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import io.driftscope.timeline.retention.Retention;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** A table's commits, refs, rollbacks and expired stretches: all from metadata, with no further I/O. */
public final class Timeline {
    /** From this rate on, a table's commits are taken by the hour. */
    public static final int BUSY_COMMITS_PER_HOUR = 20;

    private static final Comparator<Snapshot> OLDEST_FIRST =
            Comparator.comparingLong(Snapshot::sequenceNumber).thenComparingLong(Snapshot::timestampMillis);

    private record Jump(Instant time, Snapshot from, Snapshot to) {}

    private final OpenTable table;
    private final TableMetadata metadata;
    private final List<Jump> jumps;
    private final Map<Long, Commit> commits = new LinkedHashMap<>();
    private @Nullable Retention retention;

    public Timeline(OpenTable table) {
        this.table = table;
        this.metadata = table.metadata();
        this.jumps = jumps();
        Map<Long, List<Commit.Ref>> refs = new HashMap<>();
        new TreeMap<>(metadata.refs())
                .forEach((name, ref) -> refs.computeIfAbsent(ref.snapshotId(), id -> new ArrayList<>())
                        .add(new Commit.Ref(name, ref.isBranch())));
        Set<Long> abandoned = abandoned();
        for (Snapshot snapshot :
                metadata.snapshots().stream().sorted(OLDEST_FIRST).toList()) {
            long id = snapshot.snapshotId();
            commits.put(id, describe(snapshot, refs.getOrDefault(id, List.of()), abandoned.contains(id)));
        }
    }

    public OpenTable table() {
        return table;
    }

    public boolean isEmpty() {
        return commits.isEmpty();
    }

    /** Main first, then by name. */
    public List<String> branches() {
        return metadata.refs().entrySet().stream()
                .filter(ref -> ref.getValue().isBranch())
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing((String name) -> !name.equals(SnapshotRef.MAIN_BRANCH))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    public Optional<Commit> commit(Version version) {
        return version.snapshot().map(this::commit);
    }

    public Version version(Commit commit) {
        return table.at(metadata.snapshot(commit.id()));
    }

    /** The version before the commit: empty before the first, and absent if it has expired. */
    public Optional<Version> parent(Commit commit) {
        return commit.parentId().isEmpty()
                ? Optional.of(table.empty())
                : Optional.ofNullable(metadata.snapshot(commit.parentId().getAsLong()))
                        .map(table::at);
    }

    /**
     * What the commit changed: it against its parent. If that has expired, the nearest older snapshot stands in, and
     * failing that the empty table.
     */
    public Comparison changeOf(Commit commit) {
        Snapshot snapshot = metadata.snapshot(commit.id());
        Version before = parent(commit)
                .orElseGet(() -> metadata.snapshots().stream()
                        .filter(other -> OLDEST_FIRST.compare(other, snapshot) < 0)
                        .max(OLDEST_FIRST)
                        .map(table::at)
                        .orElseGet(table::empty));
        return new Comparison(before, version(commit));
    }

    /** Main's last commit; or its last hour, if it commits so often that one commit says little. There must be one. */
    public Comparison latestChange() {
        Snapshot head = Optional.ofNullable(metadata.currentSnapshot())
                .orElseGet(() -> Collections.max(metadata.snapshots(), OLDEST_FIRST));
        long hourBefore = head.timestampMillis() - Duration.ofHours(1).toMillis();
        List<Snapshot> lastHour = Lineage.ancestors(metadata, head).stream()
                .takeWhile(snapshot -> snapshot.timestampMillis() > hourBefore)
                .toList();
        Snapshot first = lastHour.size() >= BUSY_COMMITS_PER_HOUR ? lastHour.get(lastHour.size() - 1) : head;
        return new Comparison(changeOf(commit(first)).a(), table.at(head));
    }

    /** Every snapshot, staged ones included, newest first. */
    public List<Event> allEvents() {
        return events(commits.keySet(), jumps);
    }

    /** A branch's history, newest first. Main's includes what was rolled back. */
    public List<Event> events(String branch) {
        SnapshotRef head = metadata.ref(branch);
        if (head == null || !head.isBranch()) {
            throw new UserException(
                    "The table " + table.name() + " has no branch \"" + branch + "\".",
                    branches().isEmpty() ? "" : "Its branches are: " + Spelling.firstOf(branches()) + ".");
        }
        List<Snapshot> line = Lineage.ancestors(metadata, metadata.snapshot(head.snapshotId()));
        Set<Long> shown = ids(line);
        Snapshot oldest = line.get(line.size() - 1);
        if (oldest.parentId() != null) {
            // What a tag kept from beyond the gap most likely belongs to this branch, and is worth a click either way.
            metadata.snapshots().stream()
                    .filter(snapshot -> OLDEST_FIRST.compare(snapshot, oldest) < 0)
                    .forEach(snapshot -> shown.add(snapshot.snapshotId()));
        }
        if (!branch.equals(SnapshotRef.MAIN_BRANCH)) {
            return events(shown, List.of());
        }
        metadata.snapshotLog().forEach(entry -> shown.add(entry.snapshotId()));
        return events(shown, jumps);
    }

    private List<Event> events(Set<Long> shown, List<Jump> shownJumps) {
        List<Event> events = new ArrayList<>();
        Deque<Jump> pending = new ArrayDeque<>(shownJumps);
        for (Commit commit : commits.values()) {
            if (!shown.contains(commit.id())) {
                continue;
            }
            while (!pending.isEmpty() && pending.element().time().isBefore(commit.time())) {
                events.add(rollback(pending.remove()));
            }
            if (commit.parentId().isPresent()
                    && !commits.containsKey(commit.parentId().getAsLong())) {
                events.add(new Event.Expired(commit));
            }
            events.add(new Event.Committed(commit));
        }
        pending.forEach(jump -> events.add(rollback(jump)));
        Collections.reverse(events);
        return List.copyOf(events);
    }

    private Event rollback(Jump jump) {
        return new Event.RolledBack(jump.time(), commit(jump.from()), commit(jump.to()));
    }

    private Commit commit(Snapshot snapshot) {
        return requireNonNull(commits.get(snapshot.snapshotId()));
    }

    /** The entries of the snapshot log that went back or sideways to a snapshot that already existed. */
    private List<Jump> jumps() {
        List<Jump> found = new ArrayList<>();
        Set<Long> visited = new HashSet<>();
        Snapshot from = null;
        for (HistoryEntry entry : metadata.snapshotLog()) {
            Snapshot to = metadata.snapshot(entry.snapshotId());
            boolean revisited = !visited.add(entry.snapshotId());
            if (from != null
                    && to != null
                    && (revisited || to.timestampMillis() < entry.timestampMillis())
                    && !Objects.equals(to.parentId(), from.snapshotId())
                    && !Lineage.ancestors(metadata, to).contains(from)) {
                found.add(new Jump(Instant.ofEpochMilli(entry.timestampMillis()), from, to));
            }
            from = to;
        }
        return found;
    }

    private Set<Long> abandoned() {
        Set<Long> abandoned = new HashSet<>();
        for (Jump jump : jumps) {
            abandoned.addAll(ids(Lineage.ancestors(metadata, jump.from())));
            abandoned.removeAll(ids(Lineage.ancestors(metadata, jump.to())));
        }
        if (!abandoned.isEmpty() && metadata.currentSnapshot() != null) {
            abandoned.removeAll(ids(Lineage.ancestors(metadata, metadata.currentSnapshot())));
        }
        return abandoned;
    }

    private static Set<Long> ids(List<Snapshot> snapshots) {
        return snapshots.stream().map(Snapshot::snapshotId).collect(Collectors.toCollection(HashSet::new));
    }

    private static Commit describe(Snapshot snapshot, List<Commit.Ref> refs, boolean rolledBack) {
        return new Commit(
                snapshot.snapshotId(),
                snapshot.parentId() == null ? OptionalLong.empty() : OptionalLong.of(snapshot.parentId()),
                Instant.ofEpochMilli(snapshot.timestampMillis()),
                Objects.requireNonNullElse(snapshot.operation(), "commit"),
                snapshot.summary() == null ? Map.of() : snapshot.summary(),
                List.copyOf(refs),
                rolledBack);
    }

    /** Worked out at first use. */
    public synchronized Retention retention() {
        if (retention == null) {
            retention = new Retention(table().metadata());
        }
        return retention;
    }
}
