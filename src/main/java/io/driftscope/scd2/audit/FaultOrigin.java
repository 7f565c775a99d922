package io.driftscope.scd2.audit;

import io.driftscope.timeline.Commit;
import java.util.Optional;

/**
 * The commit since which a key has had a fault.
 *
 * @param inSource whether it is a commit to the source, which the history table then failed to follow
 * @param exact false if the fault was there already in the oldest snapshot that was looked at, which is this one
 * @param missedBy for a commit to the source, the history table's next run, if it has had one
 */
public record FaultOrigin(Commit commit, boolean inSource, boolean exact, Optional<Commit> missedBy) {
    /** The commit to the history table that is to blame. */
    public Optional<Commit> run() {
        return inSource ? missedBy : Optional.of(commit);
    }
}
