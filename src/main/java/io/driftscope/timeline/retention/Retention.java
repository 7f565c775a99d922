package io.driftscope.timeline.retention;

import io.driftscope.timeline.retention.Protection.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/** Forecasts what Iceberg's {@code expireSnapshots} would remove when run without arguments. It reads no file. */
public final class Retention {
    /** A limit beyond this is taken to mean "forever". */
    private static final Duration ENDLESS = Duration.ofDays(365_000);

    private final TableMetadata metadata;
    private final ExpiryPolicy policy;
    private final Map<Long, List<Protection>> byRefs = new HashMap<>();
    private final Map<Long, Instant> referencedUntil = new HashMap<>();

    public Retention(TableMetadata metadata) {
        this.metadata = metadata;
        this.policy = ExpiryPolicy.of(metadata);
        new TreeMap<>(metadata.refs()).forEach(this::follow);
    }

    public ExpiryPolicy policy() {
        return policy;
    }

    /** Main's settings override the table's. */
    public ExpiryPolicy policyOfMain() {
        return Optional.ofNullable(metadata.ref(SnapshotRef.MAIN_BRANCH))
                .map(policy::on)
                .orElse(policy);
    }

    private void follow(String name, SnapshotRef ref) {
        Snapshot head = metadata.snapshot(ref.snapshotId());
        if (head == null) {
            return;
        }
        ExpiryPolicy own = policy.on(ref);
        // A ref's age runs from its snapshot's commit, however recently the ref was made.
        Instant refEnd = name.equals(SnapshotRef.MAIN_BRANCH)
                ? Instant.MAX
                : own.maxRefAge().map(age -> end(head, age)).orElse(Instant.MAX);
        if (ref.isTag()) {
            protect(head, new Protection(Kind.TAG, name, refEnd), refEnd);
            return;
        }
        Instant walkEnd = refEnd;
        Instant ageEnd = refEnd;
        int position = 0;
        for (Snapshot snapshot : Parents.of(metadata, head)) {
            Instant ownEnd = end(snapshot, own.maxSnapshotAge());
            ageEnd = earlier(ageEnd, ownEnd);
            if (position == 0 || position < own.minSnapshots()) {
                protect(snapshot, new Protection(position == 0 ? Kind.HEAD : Kind.COUNT, name, refEnd), refEnd);
                protect(snapshot, new Protection(Kind.AGE, name, ageEnd), refEnd);
            } else {
                // The walk stops at the first snapshot that is too old, even if a clock error made its parent younger.
                walkEnd = earlier(walkEnd, ownEnd);
                protect(snapshot, new Protection(Kind.AGE, name, walkEnd), refEnd);
            }
            position++;
        }
    }

    private void protect(Snapshot snapshot, Protection protection, Instant refEnd) {
        byRefs.computeIfAbsent(snapshot.snapshotId(), id -> new ArrayList<>()).add(protection);
        referencedUntil.merge(snapshot.snapshotId(), refEnd, (one, other) -> one.isAfter(other) ? one : other);
    }

    public Forecast forecast(Snapshot snapshot, Instant now) {
        List<Protection> all = new ArrayList<>(byRefs.getOrDefault(snapshot.snapshotId(), List.of()));
        all.removeIf(protection -> protection.until().isBefore(now));
        Instant young = end(snapshot, policy.maxSnapshotAge());
        Instant unreferenced = referencedUntil.getOrDefault(snapshot.snapshotId(), Instant.MIN);
        if (firstUnprotected(all, now)
                .filter(time -> time.isAfter(unreferenced) && !time.isAfter(young))
                .isPresent()) {
            all.add(new Protection(Kind.YOUNG, "", young));
        }
        all.sort(Comparator.comparing(Protection::until).reversed());
        return policy.enabled()
                ? new Forecast(
                        firstUnprotected(all, now),
                        firstUnprotected(
                                all.stream()
                                        .filter(protection -> !protection.isByPosition())
                                        .toList(),
                                now),
                        List.copyOf(all))
                : new Forecast(Optional.empty(), Optional.empty(), List.copyOf(all));
    }

    private static Optional<Instant> firstUnprotected(List<Protection> protections, Instant now) {
        return protections.stream().anyMatch(Protection::isEndless)
                ? Optional.empty()
                : Optional.of(protections.stream()
                        .map(protection -> protection.until().plusMillis(1))
                        .max(Comparator.naturalOrder())
                        .orElse(now));
    }

    private static Instant end(Snapshot snapshot, Duration age) {
        return age.compareTo(ENDLESS) > 0
                ? Instant.MAX
                : Instant.ofEpochMilli(snapshot.timestampMillis()).plus(age);
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }
}
