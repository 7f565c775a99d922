package io.driftscope.findings.detect.revision;

import io.driftscope.findings.DayRange;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import java.util.ArrayList;
import java.util.List;

/** Follows a finding into the later loads that add more of the same rows. */
final class Continuation {
    /** A later load continues a finding if it adds this share of what the finding has on each of its days. */
    private static final double MIN_SHARE_OF_A_DAY = 0.2;

    private Continuation() {}

    /** The finding's first load, and those that follow it with at most one load between them. */
    static List<Load> of(TableHistory history, OwnRows first, TableHistory.Extent extent, RowKind kind) {
        List<Load> loads = new ArrayList<>(first.loads());
        List<Load> later = history.loads().from(loads.get(0).index() + 1).stream()
                .filter(load -> history.profile(load).rows(kind) > 0)
                .toList();
        double enough = MIN_SHARE_OF_A_DAY
                * extent.rows()
                / extent.days().map(DayRange::length).orElse(1L);
        history.extents(first.in(later)).forEach((index, added) -> {
            if (added.rows() >= enough && index - loads.get(loads.size() - 1).index() <= 2) {
                loads.add(history.loads().get(index));
            }
        });
        return loads;
    }
}
