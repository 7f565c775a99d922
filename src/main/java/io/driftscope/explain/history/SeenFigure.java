package io.driftscope.explain.history;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.question.DisplayFormat;
import io.driftscope.task.UserException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A number as somebody read it off a dashboard. It stands for every value that rounds to it. */
public record SeenFigure(String typed, List<Reading> readings) {
    private static final Pattern SHAPE = Pattern.compile(
            "(?i)([-+(]?)(?:\\p{Sc}|[a-z]{1,3}\\p{Sc}|[a-z]{3})?([-+]?)(\\d[\\d.,]{0,60}|[.,]\\d{1,30})(%|k|mn?|bn?)?(?:\\p{Sc}|[a-z]{3})?\\)?");
    private static final int LONGEST = 100;

    /** One way to read it: "1,284" has two. */
    public record Reading(BigDecimal value, BigDecimal halfStep) {}

    /** A percentage is a fraction where the metric is shown as one, and otherwise may also be the number itself. */
    public static SeenFigure parse(String typed, boolean isShownAsPercent) {
        String bare = typed.replaceAll("[\\s\\u00a0\\u202f'’_]", "")
                .replaceAll("[−–]", "-")
                .replace("▲", "+")
                .replace("▼", "-");
        Matcher parts = SHAPE.matcher(bare);
        List<BigDecimal> numbers = bare.length() <= LONGEST && parts.matches()
                ? Stream.of(number(parts.group(3), '.', ','), number(parts.group(3), ',', '.'))
                        .flatMap(Optional::stream)
                        .distinct()
                        .toList()
                : List.of();
        if (numbers.isEmpty()) {
            throw new UserException(
                    "\"" + typed.substring(0, Math.min(LONGEST, typed.length())) + "\" is not a valid number.",
                    "Type it as the dashboard shows it, such as 1.28M, 1,284,310 or +6.8%.");
        }
        boolean negative = parts.group(1).equals("-")
                || parts.group(1).equals("(")
                || parts.group(2).equals("-");
        String unit = requireNonNullElse(parts.group(4), "")
                .toUpperCase(Locale.ROOT)
                .replace("N", "")
                .replace("K", "k");
        int exponent = DisplayFormat.exponentOf(unit);
        List<Integer> exponents = unit.equals("%") && !isShownAsPercent
                ? List.of(exponent, 0)
                : unit.isEmpty() && isShownAsPercent ? List.of(0, -2) : List.of(exponent);
        return new SeenFigure(
                typed.strip(),
                exponents.stream()
                        .flatMap(power -> numbers.stream()
                                .map(number -> new Reading(
                                        (negative ? number.negate() : number).scaleByPowerOfTen(power),
                                        BigDecimal.valueOf(5, number.scale() + 1)
                                                .scaleByPowerOfTen(power))))
                        .toList());
    }

    /** Groups have three digits, or two in India's way. */
    private static Optional<BigDecimal> number(String digits, char point, char group) {
        return digits.matches(
                        "(\\d*|[1-9]\\d{0,2}(\\" + group + "\\d{2,3})*\\" + group + "\\d{3})(\\" + point + "\\d+)?")
                ? Optional.of(
                        new BigDecimal(digits.replace(String.valueOf(group), "").replace(point, '.')))
                : Optional.empty();
    }

    public boolean matches(BigDecimal value) {
        return readings.stream()
                .anyMatch(reading -> reading.value().subtract(value).abs().compareTo(reading.halfStep()) <= 0);
    }

    public BigDecimal distance(BigDecimal value) {
        return readings.stream()
                .map(reading -> reading.value().subtract(value).abs())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }
}
