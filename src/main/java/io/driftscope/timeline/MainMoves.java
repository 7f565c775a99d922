package io.driftscope.timeline;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** The entries of the snapshot log that did not simply add the next commit to main. */
final class MainMoves {
    /** @param until when main moved on from there */
    record Move(Run.Kind kind, Instant time, Instant until, Snapshot from, Snapshot to) {}

    private final Ancestry ancestry;
    private final SameRun sameRun;
    private final List<HistoryEntry> log;
    private final List<Move> moves = new ArrayList<>();
    private final Map<Long, List<Move>> byTarget = new HashMap<>();

    MainMoves(TableMetadata metadata, Ancestry ancestry, SameRun sameRun) {
        this.ancestry = ancestry;
        this.sameRun = sameRun;
        this.log = metadata.snapshotLog();
        for (int entry = 1; entry < log.size(); entry++) {
            Snapshot from = metadata.snapshot(log.get(entry - 1).snapshotId());
            Snapshot to = metadata.snapshot(log.get(entry).snapshotId());
            if (from != null && to != null && !from.equals(to)) {
                add(from, to, entry);
            }
        }
    }

    private void add(Snapshot from, Snapshot to, int entry) {
        kindOf(from, to, entry).ifPresent(kind -> {
            Instant until = log.subList(entry, log.size()).stream()
                    .filter(later -> later.snapshotId() != to.snapshotId())
                    .findFirst()
                    .map(MainMoves::time)
                    .orElse(Instant.MAX);
            Move move = new Move(kind, time(log.get(entry)), until, from, to);
            moves.add(move);
            byTarget.computeIfAbsent(to.snapshotId(), id -> new ArrayList<>()).add(move);
        });
    }

    private static Instant time(HistoryEntry entry) {
        return Instant.ofEpochMilli(entry.timestampMillis());
    }

    private Optional<Run.Kind> kindOf(Snapshot from, Snapshot to, int entry) {
        if (ancestry.firstLogEntry(to) < entry) {
            return Optional.of(Run.Kind.ROLLBACK);
        }
        for (Optional<Snapshot> part = Optional.of(to); part.isPresent(); part = sameRun.completedBy(part.get())) {
            if (ancestry.predecessor(part.get()).snapshot().equals(Optional.of(from))) {
                return Optional.empty();
            }
        }
        List<Snapshot> line = ancestry.line(to, from::equals);
        Snapshot oldest = line.get(line.size() - 1);
        if (oldest.equals(from)) {
            return Optional.of(Run.Kind.FAST_FORWARD);
        }
        boolean hiddenByExpiry = ancestry.followsGap(oldest) && ancestry.position(from) < ancestry.position(oldest);
        // A log that expiry has thinned out may have lost the rollback before a commit.
        boolean committedThen = ancestry.position(from) < ancestry.position(to)
                && to.timestampMillis() >= log.get(entry).timestampMillis();
        return hiddenByExpiry || committedThen ? Optional.empty() : Optional.of(Run.Kind.ROLLBACK);
    }

    /** Oldest first. */
    List<Move> rollbacks() {
        return moves.stream().filter(move -> move.kind() == Run.Kind.ROLLBACK).toList();
    }

    /** The move that had brought main to this snapshot, if that is where main stood at this time. */
    Optional<Move> inEffect(Snapshot snapshot, Instant time) {
        return byTarget.getOrDefault(snapshot.snapshotId(), List.of()).stream()
                .filter(move -> !time.isBefore(move.time()))
                .filter(move -> move.until().equals(Instant.MAX) || time.isBefore(move.until()))
                .findFirst();
    }

    /** The snapshots that main once had, and lost in a rollback. */
    Set<Snapshot> rolledBack(Optional<Snapshot> current) {
        Set<Snapshot> lost = new HashSet<>();
        for (Move move : rollbacks()) {
            lost.addAll(ancestry.line(move.from()));
            ancestry.line(move.to()).forEach(lost::remove);
        }
        current.filter(head -> !lost.isEmpty()).map(ancestry::line).ifPresent(line -> line.forEach(lost::remove));
        return lost;
    }
}
