package io.driftscope.ui.shell;

import io.driftscope.ui.state.FirstLook;
import io.driftscope.ui.state.Subject;
import java.time.Instant;
import java.util.Optional;

/**
 * A table that has been opened, with its first question.
 *
 * @param warehouse a folder that was opened on the way, and is to be listed as a catalog
 * @param expiry says which saved snapshots have expired, and what stands in for them
 * @param firstLook present if the user named neither a comparison nor a question
 */
record Arrival(
        Subject subject,
        Optional<String> warehouse,
        Instant loadedAt,
        Optional<String> expiry,
        Optional<FirstLook> firstLook) {
    Arrival(Subject subject, Optional<String> warehouse) {
        this(subject, warehouse, subject.session().now(), Optional.empty(), Optional.empty());
    }
}
