package io.driftscope.findings.read;

import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.timeline.Run;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * What is judged as one: a run, or all the runs of an hour or a day. Where there are few of those, the event days within
 * the table's oldest state stand in for earlier loads.
 *
 * @param index its position in the {@link LoadHistory}
 * @param runs oldest first
 * @param day present if it stands for one event day of {@code end}. Its start is then the empty table
 * @param partial whether its hour or day was not over yet, so that its size says nothing
 */
public record Load(
        int index, List<Run> runs, Version start, Version end, Instant time, Optional<LocalDate> day, boolean partial) {
    public boolean isRollback() {
        return runs.stream().anyMatch(Run::isRollback);
    }

    public Comparison change() {
        return new Comparison(start, end);
    }

    Load at(int position) {
        return new Load(position, runs, start, end, time, day, partial);
    }

    /** Identifies its rows within the table. */
    public String id() {
        return idOf(start) + "-" + idOf(end) + day.map(date -> "-" + date).orElse("");
    }

    /** A generated table may be written again with the same snapshot ids, so the time belongs to a snapshot's identity. */
    public static String idOf(Version version) {
        return version.id() + version.committed().map(time -> "@" + time).orElse("");
    }
}
