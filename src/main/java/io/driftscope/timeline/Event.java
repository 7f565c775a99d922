package io.driftscope.timeline;

import java.time.Instant;

/** A line in a table's history. */
public sealed interface Event {
    Instant time();

    /** A run: one that wrote snapshots, or a rollback. */
    record Ran(Run run) implements Event {
        @Override
        public Instant time() {
            return run.time();
        }
    }

    /** A commit to one of the question's lookup tables. */
    record LookupChanged(LookupCommit change) implements Event {
        @Override
        public Instant time() {
            return change.time();
        }
    }

    /** The state before this run has expired, and perhaps more before it. */
    record Expired(Run next) implements Event {
        @Override
        public Instant time() {
            return next.time();
        }
    }
}
