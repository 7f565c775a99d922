package io.driftscope.roles;

import io.driftscope.compute.changes.Matching;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What an explanation took for granted about the table.
 *
 * @param dimensions the labels of those that were searched for segments
 */
public record RowRoles(
        List<String> key,
        Source keySource,
        Optional<String> eventTime,
        Source eventTimeSource,
        List<String> ignored,
        List<String> dimensions) {
    /** Where a key or an event time came from. */
    public enum Source {
        GIVEN,
        DBT,
        IDENTIFIER,
        INFERRED,
        NONE;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Matching matching() {
        return new Matching(key, ignored);
    }

    public RowRoles searching(List<String> labels) {
        return new RowRoles(key, keySource, eventTime, eventTimeSource, ignored, labels);
    }
}
