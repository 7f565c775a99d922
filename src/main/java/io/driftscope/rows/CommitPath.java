package io.driftscope.rows;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.Version;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.Snapshot;

/** The way from A to B, commit by commit. */
public final class CommitPath {
    private CommitPath() {}

    /**
     * Steps whose changes add up to those from A to B. Where B does not descend from A, the first step goes back to
     * where they part. Expired commits fall into the step that follows them.
     */
    public static List<Comparison> of(Comparison comparison) {
        if (comparison.isAcrossTables()) {
            throw new UserException(
                    "There are no commits between two different tables.", "Ask for the net changes instead.");
        }
        if (comparison.isByValidity()) {
            throw new UserException(
                    "No commits lead from one instant of validity to another.", "Ask for the net changes instead.");
        }
        Set<Version> behindA = new HashSet<>(lineOf(comparison.a()));
        List<Version> stops = new ArrayList<>();
        for (Version version : lineOf(comparison.b())) {
            stops.add(version);
            if (behindA.contains(version)) {
                break;
            }
        }
        if (!stops.get(stops.size() - 1).equals(comparison.a())) {
            stops.add(comparison.a());
        }
        Collections.reverse(stops);
        return IntStream.range(1, stops.size())
                .mapToObj(index -> new Comparison(stops.get(index - 1), stops.get(index)))
                .toList();
    }

    /** The version and its ancestors, newest first. It ends with the empty table, unless expiry cut it short. */
    static List<Version> lineOf(Version head) {
        OpenTable table = head.table();
        List<Version> line = new ArrayList<>(List.of(head));
        Snapshot next = head.snapshot().orElse(null);
        while (next != null && line.size() <= table.metadata().snapshots().size()) {
            if (next.parentId() == null) {
                line.add(table.empty());
                break;
            }
            next = table.metadata().snapshot(next.parentId());
            if (next != null) {
                line.add(table.at(next));
            }
        }
        return line;
    }
}
