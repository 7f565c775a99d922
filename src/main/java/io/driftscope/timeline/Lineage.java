package io.driftscope.timeline;

import io.driftscope.table.Comparison;
import java.util.List;
import org.apache.iceberg.Snapshot;

/** How version A relates to version B. A rebuilt table descends from the one that it replaced. */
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
        Ancestry ancestry = new Ancestry(comparison.b().table().metadata());
        List<Snapshot> lineA = ancestry.line(comparison.a().snapshot().orElseThrow());
        List<Snapshot> lineB = ancestry.line(comparison.b().snapshot().orElseThrow());
        if (lineB.contains(lineA.get(0))) {
            return ANCESTOR;
        }
        if (lineA.contains(lineB.get(0))) {
            return DESCENDANT;
        }
        return isCutAfter(ancestry, lineB, lineA) ? HIDDEN : isCutAfter(ancestry, lineA, lineB) ? DESCENDANT : DIVERGED;
    }

    /** Whether expiry cuts this ancestry off before it could have reached the other version. */
    private static boolean isCutAfter(Ancestry ancestry, List<Snapshot> line, List<Snapshot> other) {
        Snapshot oldest = line.get(line.size() - 1);
        return ancestry.followsGap(oldest)
                && other.get(0).timestampMillis() <= oldest.timestampMillis()
                && !other.contains(oldest);
    }
}
