package io.driftscope.timeline;

import io.driftscope.duckdb.TimeZones;
import io.driftscope.task.UserException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people type them. */
final class TypedTime {
    private static final String CLOCK =
            "(?<hour>\\d{1,2}):(?<minute>\\d{2})(?::(?<second>\\d{2})(?:[.,](?<fraction>\\d{1,9}))?)?";
    private static final Pattern FORM = Pattern.compile(
            "(?:(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2}))?[T\\s]*(?:" + CLOCK
                    + "\\s*(?<half>[AP]M)?\\s*(?<zone>Z|UTC|GMT|[A-Z]+/[\\w/+-]+|[+-]\\d{2}(?::?\\d{2})?)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern YEAR_LAST = Pattern.compile("\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{2,4}\\b.*");

    private TypedTime() {}

    /**
     * Empty if the text is not meant as a time.
     *
     * @param defaultDay the day of a time that is typed without one
     */
    static Optional<Instant> parse(String text, ZoneId zone, LocalDate defaultDay) {
        if (YEAR_LAST.matcher(text).matches()) {
            throw new UserException(
                    "In \"" + text + "\" the day and the month could be either way round.",
                    "Write the year first, as in 2026-04-24 13:10.");
        }
        Matcher form = FORM.matcher(text);
        if (!form.matches() || (form.group("year") == null && form.group("hour") == null)) {
            return Optional.empty();
        }
        try {
            LocalDate day = form.group("year") == null
                    ? defaultDay
                    : LocalDate.of(number(form, "year"), number(form, "month"), number(form, "day"));
            if (form.group("hour") == null) {
                return Optional.of(day.atStartOfDay(zone).toInstant());
            }
            LocalDateTime local = day.atTime(clock(form));
            String offset = form.group("zone");
            ZoneId meant = offset == null ? zone : zoneNamed(offset);
            List<ZoneOffset> offsets = meant.getRules().getValidOffsets(local);
            if (offsets.size() != 1) {
                throw new UserException(
                        "\"" + text + "\" " + (offsets.isEmpty() ? "never occurs" : "occurs twice") + " in " + meant
                                + ", because the clocks change at that time.",
                        "Add the offset, as in 02:30+01:00.");
            }
            return Optional.of(local.toInstant(offsets.get(0)));
        } catch (DateTimeException invalid) {
            throw UserException.wrap("\"" + text + "\" is not a valid time", "Write it as 2026-04-24 13:10.", invalid);
        }
    }

    private static LocalTime clock(Matcher form) {
        int hour = number(form, "hour");
        String half = form.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
        }
        String nanos = (Objects.requireNonNullElse(form.group("fraction"), "") + "000000000").substring(0, 9);
        return LocalTime.of(hour, number(form, "minute"), number(form, "second"), Integer.parseInt(nanos));
    }

    private static int number(Matcher form, String group) {
        return Integer.parseInt(Objects.requireNonNullElse(form.group(group), "0"));
    }

    /** Trino prints a region's name after a time, and so does the diff command. */
    private static ZoneId zoneNamed(String name) {
        return name.contains("/") ? TimeZones.parse(name) : ZoneId.of(name.toUpperCase(Locale.ROOT));
    }
}
