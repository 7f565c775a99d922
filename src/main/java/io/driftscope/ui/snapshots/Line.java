package io.driftscope.ui.snapshots;

import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.timeline.Run;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** A line of the snapshot list. */
sealed interface Line {
    /**
     * The heading of a day or an hour.
     *
     * @param runs newest first
     */
    record Period(Key key, List<Run> runs, boolean expanded) implements Line {
        record Key(Instant start, ChronoUnit unit) {}
    }

    /**
     * An event of the table's history.
     *
     * @param withSeconds whether its minute alone would not tell it from its neighbours
     * @param unfolded whether its run's snapshots are listed below it
     */
    record Entry(Event event, boolean withSeconds, boolean unfolded) implements Line {}

    /** One snapshot of an unfolded run. */
    record Part(Commit commit) implements Line {}

    /** The table before its first commit. */
    record Origin() implements Line {}
}
