package io.driftscope.scd2;

import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.References;
import io.driftscope.timeline.Run;
import io.driftscope.timeline.Timeline;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.DataOperations;

/** When the job that writes a history table ran, and what its source held then. */
public final class JobRuns {
    private final List<Run> newestFirst;

    JobRuns(Version history) {
        this.newestFirst = new Timeline(history.table()).lineage(history);
    }

    /** Iceberg's "replace" rewrites data files, delete files or manifests, and changes no row. */
    public static boolean isMaintenance(Commit commit) {
        return commit.operation().equals(DataOperations.REPLACE);
    }

    /** Newest first. */
    List<Instant> times() {
        return newestFirst.stream()
                .filter(run -> !isMaintenance(run.commit()))
                .map(Run::time)
                .toList();
    }

    /** When the last run first committed, by which time it had read the source. Empty if it has expired, or there was none. */
    Optional<Instant> last() {
        return newestFirst.stream()
                .filter(run -> !isMaintenance(run.commit()) || run.followsGap())
                .findFirst()
                .filter(run -> !isMaintenance(run.commit()))
                .map(run -> run.commits().get(0).time());
    }

    /** The source as the last run saw it. Empty unless the source has kept that snapshot. */
    Optional<Version> sourceAtLast(OpenTable source) {
        return last().flatMap(time -> asOf(source, time).filter(found -> !mayBeSuperseded(found, time)));
    }

    private static Optional<Version> asOf(OpenTable source, Instant time) {
        try {
            return Optional.of(new References(source, ZoneOffset.UTC).asOf(time));
        } catch (UserException noneKept) {
            return Optional.empty();
        }
    }

    /** PyIceberg's expiry leaves no trace in the log, so a tagged older snapshot seems to have stayed current. */
    private static boolean mayBeSuperseded(Version found, Instant time) {
        OpenTable source = found.table();
        return Optional.ofNullable(source.metadata().currentSnapshot()).stream()
                .flatMap(head -> new Timeline(source).lineage(source.at(head)).stream())
                .anyMatch(run -> run.followsGap()
                        && run.time().isAfter(time)
                        && run.start().id().equals(found.id()));
    }
}
