package io.driftscope.timeline.retention;

import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Ancestry by parent ids alone, which is what Iceberg's own expiry and rollback go by. */
public final class Parents {
    private Parents() {}

    /** The snapshot and its ancestors that have not expired, newest first. */
    public static List<Snapshot> of(TableMetadata metadata, Snapshot head) {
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
