package io.driftscope.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that can be said about a history table beforehand: how to read it, and how it follows its source.
 *
 * @param changeTime the source's column that says when a row last changed, which dbt calls {@code updated_at}
 * @param tracked the columns whose changes must make a version; empty for all
 * @param source a reference to the table that it records
 * @param sourceNames the source's name for each column that it calls otherwise
 */
public record HistorySetup(
        HistoryMapping mapping,
        Optional<String> changeTime,
        List<String> tracked,
        Optional<String> source,
        Map<String, String> sourceNames) {
    public static final HistorySetup NONE =
            new HistorySetup(HistoryMapping.NONE, Optional.empty(), List.of(), Optional.empty(), Map.of());

    /** This setup, with its blanks filled in from the other. */
    public HistorySetup or(HistorySetup other) {
        return new HistorySetup(
                mapping.or(other.mapping),
                changeTime.or(other::changeTime),
                tracked.isEmpty() ? other.tracked : tracked,
                source.or(other::source),
                sourceNames.isEmpty() ? other.sourceNames : sourceNames);
    }

    public HistorySetup withKey(List<String> key) {
        return new HistorySetup(
                new HistoryMapping(
                        key,
                        mapping.columns(),
                        mapping.bookkeeping(),
                        mapping.openMarker(),
                        mapping.endsEarlyBy(),
                        mapping.zone()),
                changeTime,
                tracked,
                source,
                sourceNames);
    }

    public HistorySetup withSource(Optional<String> other) {
        return new HistorySetup(mapping, changeTime, tracked, other, sourceNames);
    }

    public HistorySetup withBounds(String from, String to) {
        return new HistorySetup(
                new HistoryMapping(
                                List.of(),
                                Map.of(HistoryMapping.Role.VALID_FROM, from, HistoryMapping.Role.VALID_TO, to),
                                List.of(),
                                Optional.empty(),
                                Optional.empty(),
                                Optional.empty())
                        .or(mapping),
                changeTime,
                tracked,
                source,
                sourceNames);
    }
}
