package io.driftscope.demo.random;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** When customers come: the rhythm of a day and of a week. */
public final class Traffic {
    /** Relative traffic in each hour, UTC. */
    private static final List<Integer> BY_HOUR =
            List.of(3, 3, 2, 2, 3, 3, 4, 5, 6, 7, 7, 7, 7, 7, 7, 7, 6, 6, 5, 5, 4, 4, 3, 3);

    private static final int PEAK = Collections.max(BY_HOUR);

    private Traffic() {}

    /** A day's traffic, relative to an average day's. */
    public static double on(LocalDate day) {
        return switch (day.getDayOfWeek()) {
            case MONDAY -> 1.08;
            case TUESDAY -> 1.12;
            case WEDNESDAY -> 1.10;
            case THURSDAY -> 1.06;
            case FRIDAY -> 1.00;
            case SATURDAY -> 0.80;
            case SUNDAY -> 0.84;
        };
    }

    /** The share of a day's traffic that comes before the hour in which {@code end} lies. */
    public static double shareBefore(LocalTime end) {
        return (double) inFirstHours(end.getHour()) / inFirstHours(BY_HOUR.size());
    }

    /** A moment of the day before {@code end}, with busy hours the likelier. */
    public static Instant moment(LocalDate day, LocalTime end, Random random) {
        while (true) {
            LocalTime time = LocalTime.ofSecondOfDay(random.nextInt(end.toSecondOfDay()));
            if (random.nextInt(PEAK) < BY_HOUR.get(time.getHour())) {
                return day.atTime(time).toInstant(ZoneOffset.UTC);
            }
        }
    }

    private static int inFirstHours(int hours) {
        return BY_HOUR.stream().limit(hours).mapToInt(Integer::intValue).sum();
    }
}
