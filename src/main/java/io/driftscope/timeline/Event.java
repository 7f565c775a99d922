package io.driftscope.timeline;

import java.time.Instant;

/** A line in a table's history. */
public sealed interface Event {
    Instant time();

    record Committed(Commit commit) implements Event {
        @Override
        public Instant time() {
            return commit.time();
        }
    }

    /** Main was set to a snapshot that does not descend from the one it stood at. */
    record RolledBack(Instant time, Commit from, Commit to) implements Event {}

    /** A table that the question looks up in changed. */
    record LookupChanged(LookupCommit change) implements Event {
        @Override
        public Instant time() {
            return change.time();
        }
    }

    /** The parent of {@code child} has expired, and perhaps more before it. */
    record Expired(Commit child) implements Event {
        @Override
        public Instant time() {
            return child.time();
        }
    }
}
