package io.driftscope.timeline;

import io.driftscope.catalog.Comparison;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** How version A relates to version B. */
public enum Lineage {
    /** B descends from A, or is A. */
    ANCESTOR,
    /** The comparison runs backwards: A descends from B, or comes after it with expired snapshots between them. */
    DESCENDANT,
    /** A rollback or a branch lies between them. */
    DIVERGED,
    /** Expired snapshots hide whether B descends from A. */
    HIDDEN;

    public static Lineage of(Comparison comparison) {
        if (comparison.a().snapshot().isEmpty()) {
            return ANCESTOR;
        }
        if (comparison.b().snapshot().isEmpty()) {
            return DESCENDANT;
        }
        TableMetadata metadata = comparison.b().table().metadata();
        List<Snapshot> lineA = ancestors(metadata, comparison.a().snapshot().orElseThrow());
        List<Snapshot> lineB = ancestors(metadata, comparison.b().snapshot().orElseThrow());
        if (lineB.contains(lineA.get(0))) {
            return ANCESTOR;
        }
        if (lineA.contains(lineB.get(0))) {
            return DESCENDANT;
        }
        return isCutAfter(lineB, lineA) ? HIDDEN : isCutAfter(lineA, lineB) ? DESCENDANT : DIVERGED;
    }

    /** Whether expiry ends the line before it could have reached the other's head. */
    private static boolean isCutAfter(List<Snapshot> line, List<Snapshot> other) {
        Snapshot oldest = line.get(line.size() - 1);
        return oldest.parentId() != null
                && other.get(0).timestampMillis() <= oldest.timestampMillis()
                && !other.contains(oldest);
    }

    /** The snapshot and its ancestors that have not expired, newest first. */
    public static List<Snapshot> ancestors(TableMetadata metadata, Snapshot head) {
        List<Snapshot> line = new ArrayList<>();
        // The bound ends a cycle in damaged metadata.
        for (Snapshot next = head;
                next != null && line.size() < metadata.snapshots().size();
                next = next.parentId() == null ? null : metadata.snapshot(next.parentId())) {
            line.add(next);
        }
        return line;
    }
}
