package io.driftscope.ui.state;

import java.util.List;
import java.util.Optional;

/**
 * The changed rows that a figure stands for.
 *
 * @param label what was clicked, in words
 * @param conditions SQL that either side of a change must pass, beyond the question's filters
 * @param cause the id of a cause, such as "duplicate"
 */
public record RowFocus(String label, List<String> conditions, Optional<String> cause, Optional<Pairing> pairing) {
    /** The key and the event time that the figure was worked out with, so that the rows are exactly its own. It may have ignored more columns than the table's settings do. */
    public record Pairing(List<String> key, Optional<String> eventTime, List<String> ignored) {
        public Pairing(List<String> key, Optional<String> eventTime) {
            this(key, eventTime, List.of());
        }
    }

    public RowFocus(String label, List<String> conditions, Optional<String> cause) {
        this(label, conditions, cause, Optional.empty());
    }
}
