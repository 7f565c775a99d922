package io.driftscope.question;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What to measure, as the user typed it.
 *
 * @param metrics SQL aggregates; at least one
 * @param dimensions column names or SQL expressions
 * @param filters SQL conditions that must all hold
 */
public record Question(List<String> metrics, List<String> dimensions, List<String> filters, ZoneId zone) {
    public static final String ROW_COUNT = "count(*)";

    public enum Part {
        METRIC,
        DIMENSION,
        FILTER;

        public String noun() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Question {
        metrics = metrics.isEmpty() ? List.of(ROW_COUNT) : List.copyOf(metrics);
        dimensions = List.copyOf(dimensions);
        filters = List.copyOf(filters);
    }

    public static Question countingRows(ZoneId zone) {
        return new Question(List.of(), List.of(), List.of(), zone);
    }

    /** The count of the rows that pass this question's filters. */
    public Question filtersOnly() {
        return with(Part.METRIC, List.of()).with(Part.DIMENSION, List.of());
    }

    public List<String> get(Part part) {
        return switch (part) {
            case METRIC -> metrics;
            case DIMENSION -> dimensions;
            case FILTER -> filters;
        };
    }

    public Question with(Part part, List<String> texts) {
        return new Question(
                part == Part.METRIC ? texts : metrics,
                part == Part.DIMENSION ? texts : dimensions,
                part == Part.FILTER ? texts : filters,
                zone);
    }

    public Question plus(Part part, String text) {
        return with(part, Stream.concat(get(part).stream(), Stream.of(text)).toList());
    }

    /** This saved question with another's filters added, and with that one's dimensions if it has any. */
    public Question refinedBy(Question other) {
        return new Question(
                metrics,
                other.dimensions.isEmpty() ? dimensions : other.dimensions,
                Stream.concat(filters.stream(), other.filters.stream()).toList(),
                other.zone);
    }

    public Question in(ZoneId otherZone) {
        return new Question(metrics, dimensions, filters, otherZone);
    }
}
