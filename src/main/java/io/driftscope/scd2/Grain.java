package io.driftscope.scd2;

import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The distance between the points of a series over validity time. */
public enum Grain {
    MINUTE(ChronoUnit.MINUTES),
    HOUR(ChronoUnit.HOURS),
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS),
    MONTH(ChronoUnit.MONTHS),
    YEAR(ChronoUnit.YEARS);

    public static final int MAX_POINTS = 2_000;

    private static final int USUAL_POINTS = 120;

    private final ChronoUnit unit;

    Grain(ChronoUnit unit) {
        this.unit = unit;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The finest grain whose points fit in a chart. */
    public static Grain fitting(Instant from, Instant to) {
        return Stream.of(values())
                .filter(grain -> grain.count(from, to) <= USUAL_POINTS)
                .findFirst()
                .orElse(YEAR);
    }

    private long count(Instant from, Instant to) {
        return Duration.between(from, to).toSeconds() / unit.getDuration().toSeconds();
    }

    /** Both ends, and the start of each minute, day or month between them. */
    public List<Instant> instants(Instant from, Instant to, ZoneId zone) {
        if (to.isBefore(from)) {
            throw new UserException("The period ends before it starts.", "Swap its start and end.");
        }
        if (count(from, to) > MAX_POINTS) {
            throw new UserException(
                    "A point for each " + label() + " would make over " + Plural.of(MAX_POINTS, "point") + ".",
                    "Choose a shorter period or a longer step.");
        }
        SortedSet<Instant> instants = new TreeSet<>(List.of(from, to));
        for (Instant time = next(from, zone); time.isBefore(to); time = next(time, zone)) {
            instants.add(time);
        }
        return List.copyOf(instants);
    }

    /** The next whole minute or hour. Clocks may change by half an hour, so after a change it is looked for anew. */
    private Instant nextOnTheClock(Instant after, ZoneRules rules) {
        Instant next = nextAt(after, rules.getOffset(after));
        ZoneOffsetTransition change = rules.nextTransition(after);
        return change == null || change.getInstant().isAfter(next)
                ? next
                : nextAt(change.getInstant().minusNanos(1), change.getOffsetAfter());
    }

    private Instant nextAt(Instant after, ZoneOffset offset) {
        return after.atOffset(offset).truncatedTo(unit).plus(1, unit).toInstant();
    }

    private Instant next(Instant after, ZoneId zone) {
        ZonedDateTime time = after.atZone(zone);
        LocalDate day = time.toLocalDate();
        return switch (this) {
            case MINUTE, HOUR -> nextOnTheClock(after, zone.getRules());
            case DAY -> day.plusDays(1).atStartOfDay(zone).toInstant();
            case WEEK ->
                day.with(TemporalAdjusters.next(DayOfWeek.MONDAY))
                        .atStartOfDay(zone)
                        .toInstant();
            case MONTH ->
                day.with(TemporalAdjusters.firstDayOfNextMonth())
                        .atStartOfDay(zone)
                        .toInstant();
            case YEAR ->
                day.with(TemporalAdjusters.firstDayOfNextYear())
                        .atStartOfDay(zone)
                        .toInstant();
        };
    }
}
