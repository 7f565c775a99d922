package io.driftscope.ui.shell;

import io.driftscope.ui.state.Subject;
import java.time.Instant;
import java.util.Optional;

/**
 * A table that has been opened, with its first question.
 *
 * @param warehouse a folder that was opened on the way, and is to be listed as a catalog
 * @param expiry says which saved snapshots have expired, and what stands in for them
 */
record Arrival(Subject subject, Optional<String> warehouse, Instant loadedAt, Optional<String> expiry) {
    Arrival(Subject subject, Optional<String> warehouse) {
        this(subject, warehouse, subject.session().now(), Optional.empty());
    }
}
