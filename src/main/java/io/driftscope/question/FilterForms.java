package io.driftscope.question;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the SQL that a {@link FilterForm} writes. A guess counts only if it writes the very same text again. */
public final class FilterForms {
    private static final Pattern COLUMN = Pattern.compile("(CAST\\()?((?:\\w++|\"[^\"]*+\"|\\.)++)");
    private static final Pattern LITERAL =
            Pattern.compile("'((?:[^']++|'')*+)'|(-?\\d++(?:\\.\\d++)?|\\btrue\\b|\\bfalse\\b)");

    private FilterForms() {}

    public static Optional<FilterForm> parse(String sql) {
        Matcher start = COLUMN.matcher(sql);
        if (!start.lookingAt()) {
            return Optional.empty();
        }
        String column = start.group(2);
        String rest = sql.substring(start.end()).replace(" OR " + column + " IS NULL", "");
        List<MatchResult> literals = LITERAL.matcher(rest).results().toList();
        boolean quoted = literals.stream().allMatch(literal -> literal.group(1) != null);
        List<String> values = literals.stream()
                .map(literal -> literal.group(1) == null
                        ? literal.group(2)
                        : literal.group(1).replace("''", "'"))
                .toList();

        List<FilterForm> guesses = new ArrayList<>();
        for (boolean excluded : List.of(false, true)) {
            List<Optional<String>> listed = values.stream().map(Optional::of).toList();
            if (!listed.isEmpty()) {
                guesses.add(new FilterForm.Values(column, listed, quoted, excluded));
            }
            guesses.add(new FilterForm.Values(
                    column,
                    Stream.concat(listed.stream(), Stream.of(Optional.<String>empty()))
                            .toList(),
                    quoted,
                    excluded));
        }
        addRanges(
                guesses,
                values,
                LocalDate::parse,
                (first, last) -> new FilterForm.Days(column, start.group(1) != null, first, last));
        addRanges(guesses, values, BigDecimal::new, (least, most) -> new FilterForm.Amounts(column, least, most));
        return guesses.stream().filter(guess -> guess.sql().equals(sql)).findFirst();
    }

    private static <T> void addRanges(
            List<FilterForm> guesses,
            List<String> values,
            Function<String, T> parse,
            BiFunction<Optional<T>, Optional<T>, FilterForm> form) {
        if (values.isEmpty()) {
            return;
        }
        try {
            Optional<T> low = Optional.of(parse.apply(values.get(0)));
            Optional<T> high = Optional.of(parse.apply(values.get(values.size() - 1)));
            guesses.addAll(List.of(
                    form.apply(low, high), form.apply(low, Optional.empty()), form.apply(Optional.empty(), high)));
        } catch (DateTimeException | NumberFormatException otherType) {
            // Then it is not a range of this type.
        }
    }
}
