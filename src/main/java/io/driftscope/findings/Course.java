package io.driftscope.findings;

import io.driftscope.timeline.Run;
import java.util.Optional;

/**
 * What became of a finding by B.
 *
 * @param repair the run that undid it, wholly or in part
 */
public record Course(State state, Optional<Run> repair) {
    /** How it stands at B. */
    public enum State {
        /** It came with the last load, so there is nothing later to go by. */
        LATEST,
        /** The last load shows it too. */
        ONGOING,
        /** Later loads do not show it, but nothing has undone it. */
        ENDED,
        PARTLY_REPAIRED,
        REPAIRED
    }

    public static Course of(State state) {
        return new Course(state, Optional.empty());
    }
}
