package io.driftscope.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rows that an incremental run reads: those whose {@code column} lies within {@code lookback} of the newest. Only
 * the usual spellings of such a filter are understood; any other gives no window, and so no warning.
 */
public record IncrementalWindow(String column, Duration lookback) {
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;
    private static final String UNIT = "(?<unit>minute|hour|day|week|month|year)s?";
    private static final String COUNT = "(?<count>\\d{1,7})";

    private static final Pattern BLOCK = Pattern.compile(
            "\\{%-?\\s*if\\s+is_incremental\\s*\\(\\s*\\)[^%]{0,200}%}(.{0,2000}?)\\{%-?\\s*(?:endif|else|elif)",
            FLAGS);
    private static final Pattern LOWER_BOUND =
            Pattern.compile("(?<!\\w)(\\w++)[\"`]?(?:::\\w++|\\s++as\\s++\\w++)?\\s*+\\)?\\s*+>=?(.*)", FLAGS);
    private static final Pattern ANCHOR =
            Pattern.compile("\\bmax\\s*\\(|current_date|current_timestamp|\\bnow\\s*\\(|getdate|sysdate", FLAGS);
    private static final List<Pattern> LOOKBACKS = Stream.of(
                    "(?:-|date_sub\\s*\\(.{0,200}?,)\\s*interval\\s*'?" + COUNT + "'?\\s*" + UNIT,
                    "(?:date_?add|timestamp_?add)\\s*\\(\\s*'?" + UNIT + "'?\\s*,\\s*-\\s*" + COUNT + "\\s*,",
                    "date_sub\\s*\\(.{0,200}?,\\s*" + COUNT + "\\s*\\)(?<unit>)",
                    "date_add\\s*\\(.{0,200}?,\\s*-\\s*" + COUNT + "\\s*\\)(?<unit>)",
                    "(?:current_date|\\))\\s*-\\s*" + COUNT + "\\b(?<unit>)")
            .map(pattern -> Pattern.compile(pattern, FLAGS))
            .toList();
    private static final Pattern NOT_UNDERSTOOD =
            Pattern.compile("\\{[{%]|interval|add\\s*\\(|sub\\s*\\(|trunc|[-+]", FLAGS);
    private static final Pattern ARRIVAL_TIME = Pattern.compile(
            "load|ingest|updat|modif|insert|sync|etl|elt_|receiv|arriv|extract|process|emit|commit|batch|id$", FLAGS);

    static Optional<IncrementalWindow> of(JsonNode config, String code, String compiled) {
        if (config.path("incremental_strategy").asText().equals("microbatch")) {
            return Fields.text(config, "event_time")
                    .flatMap(column -> Fields.span(
                                    config.path("lookback").asLong(1),
                                    config.path("batch_size").asText())
                            .map(lookback -> new IncrementalWindow(column, lookback)));
        }
        return BLOCK.matcher(withoutComments(code))
                .results()
                .flatMap(block -> ofFilter(rendered(block.group(1).strip(), withoutComments(compiled))).stream())
                .findFirst();
    }

    static String withoutComments(String code) {
        StringBuilder kept = new StringBuilder();
        int at = 0;
        while (at < code.length()) {
            String close = code.startsWith("--", at)
                    ? "\n"
                    : code.startsWith("/*", at) ? "*/" : code.startsWith("{#", at) ? "#}" : "";
            if (close.isEmpty()) {
                kept.append(code.charAt(at++));
            } else {
                int end = code.indexOf(close, at + 2);
                at = end < 0 ? code.length() : end + close.length();
                kept.append('\n');
            }
        }
        return kept.toString();
    }

    /** Whether the window skips a late row with an old event time. A window on the load time does not. */
    boolean followsEventTime(String eventColumn) {
        return column.equalsIgnoreCase(eventColumn)
                || !ARRIVAL_TIME.matcher(column).find();
    }

    /** Takes the values of variables from the compiled code, by finding the text around them there. */
    private static String rendered(String block, String compiled) {
        String[] literals = block.split("\\{\\{[^}]*+}}", -1);
        int start = compiled.indexOf(literals[0]);
        int end = start;
        for (String literal : literals) {
            int found = end < 0 ? -1 : compiled.indexOf(literal, end);
            end = found < 0 ? -1 : found + literal.length();
        }
        boolean found = end >= 0 && !literals[0].isBlank() && !literals[literals.length - 1].isBlank();
        return (found ? compiled.substring(start, end) : block).replaceAll("\\{\\{-?\\s*this\\s*-?}}", "this");
    }

    private static Optional<IncrementalWindow> ofFilter(String filter) {
        Matcher bound = LOWER_BOUND.matcher(filter);
        if (Pattern.compile("\\bor\\b", FLAGS).matcher(filter).find() || !bound.find()) {
            return Optional.empty();
        }
        String column = bound.group(1);
        String limit = bound.group(2).split("(?i)\\band\\b", -1)[0];
        if (!ANCHOR.matcher(limit).find()) {
            return Optional.empty();
        }
        for (Pattern spelling : LOOKBACKS) {
            Matcher lookback = spelling.matcher(limit);
            if (lookback.find()) {
                String unit = lookback.group("unit").isEmpty() ? "day" : lookback.group("unit");
                return Fields.span(Long.parseLong(lookback.group("count")), unit)
                        .map(span -> new IncrementalWindow(column, span));
            }
        }
        return NOT_UNDERSTOOD
                        .matcher(limit.replaceAll("'[^']*+'|\"[^\"]*+\"|`[^`]*+`", ""))
                        .find()
                ? Optional.empty()
                : Optional.of(new IncrementalWindow(column, Duration.ZERO));
    }
}
