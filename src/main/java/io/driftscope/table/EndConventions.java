package io.driftscope.table;

import io.driftscope.task.UserException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes the two ways in which a history table's ends can differ from dbt's. */
public final class EndConventions {
    private static final Pattern STEP = Pattern.compile("(\\d{1,6})\\s*(\\p{L}+?)s?");
    private static final Pattern MARKER =
            Pattern.compile("(\\d{4})-(\\d{2})-(\\d{2})(?:[ T](\\d{2}):(\\d{2})(?::(\\d{2})(?:\\.(\\d{1,9}))?)?)?");
    private static final List<Map.Entry<String, ChronoUnit>> UNITS = List.of(
            Map.entry("day", ChronoUnit.DAYS),
            Map.entry("hour", ChronoUnit.HOURS),
            Map.entry("minute", ChronoUnit.MINUTES),
            Map.entry("second", ChronoUnit.SECONDS),
            Map.entry("millisecond", ChronoUnit.MILLIS),
            Map.entry("microsecond", ChronoUnit.MICROS));
    private static final Map<String, String> SHORT_UNITS =
            Map.of("d", "day", "h", "hour", "min", "minute", "s", "second", "ms", "millisecond", "us", "microsecond");

    private EndConventions() {}

    /** Takes "1 day", "3 milliseconds" or "1s". */
    public static Duration step(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        Matcher form = STEP.matcher(text);
        if (form.matches()) {
            String unit = SHORT_UNITS.getOrDefault(text.substring(form.start(2)), form.group(2));
            for (Map.Entry<String, ChronoUnit> known : UNITS) {
                if (known.getKey().equals(unit)) {
                    return Duration.of(Long.parseLong(form.group(1)), known.getValue());
                }
            }
        }
        throw new UserException(
                "\"" + typed + "\" is not a length of time.", "Write it as 1 day, 1 second or 3 milliseconds.");
    }

    public static String text(Duration step) {
        long micros = TimeUnit.MICROSECONDS.convert(step);
        return UNITS.stream()
                .filter(unit -> micros % micros(unit.getValue()) == 0)
                .findFirst()
                .map(unit -> {
                    long count = micros / micros(unit.getValue());
                    return count + " " + unit.getKey() + (count == 1 ? "" : "s");
                })
                .orElseThrow();
    }

    private static long micros(ChronoUnit unit) {
        return TimeUnit.MICROSECONDS.convert(unit.getDuration());
    }

    public static LocalDateTime marker(String typed) {
        return markerIn(typed)
                .orElseThrow(() -> new UserException(
                        "\"" + typed + "\" is not a valid end date for open versions.",
                        "Write it as 1900-01-01 or 2049-12-31 23:59:59."));
    }

    /** The first date in some text, such as dbt's {@code to_date('9999-12-31')}. */
    public static Optional<LocalDateTime> markerIn(String text) {
        Matcher form = MARKER.matcher(text);
        if (!form.find()) {
            return Optional.empty();
        }
        IntUnaryOperator part = group -> Integer.parseInt(Objects.requireNonNullElse(form.group(group), "0"));
        int nanos = Integer.parseInt((Objects.requireNonNullElse(form.group(7), "") + "000000000").substring(0, 9));
        try {
            return Optional.of(LocalDateTime.of(
                    part.applyAsInt(1),
                    part.applyAsInt(2),
                    part.applyAsInt(3),
                    part.applyAsInt(4),
                    part.applyAsInt(5),
                    part.applyAsInt(6),
                    nanos));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }
}
