package io.driftscope.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A history table's configuration: how to read it, and how it follows its source.
 *
 * @param changeTime the source's column that says when a row last changed, which dbt calls {@code updated_at}
 * @param tracked the columns whose changes must make a version; empty for all
 * @param source a reference to the table that it records
 * @param sourceNames the source's name for each column that has another name there
 */
public record Scd2Setup(
        Scd2Mapping mapping,
        Optional<String> changeTime,
        List<String> tracked,
        Optional<String> source,
        Map<String, String> sourceNames) {
    public static final Scd2Setup NONE =
            new Scd2Setup(Scd2Mapping.NONE, Optional.empty(), List.of(), Optional.empty(), Map.of());

    /** This setup, with its blanks filled in from the other. */
    public Scd2Setup or(Scd2Setup other) {
        return new Scd2Setup(
                mapping.or(other.mapping),
                changeTime.or(other::changeTime),
                tracked.isEmpty() ? other.tracked : tracked,
                source.or(other::source),
                sourceNames.isEmpty() ? other.sourceNames : sourceNames);
    }

    public Scd2Setup withKey(List<String> key) {
        return new Scd2Setup(
                new Scd2Mapping(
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

    public Scd2Setup withSource(Optional<String> other) {
        return new Scd2Setup(mapping, changeTime, tracked, other, sourceNames);
    }

    public Scd2Setup withBounds(String from, String to) {
        return new Scd2Setup(
                new Scd2Mapping(
                                List.of(),
                                Map.of(Scd2Mapping.Role.VALID_FROM, from, Scd2Mapping.Role.VALID_TO, to),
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
