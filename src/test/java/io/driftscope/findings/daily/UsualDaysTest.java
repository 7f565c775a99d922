package io.driftscope.findings.daily;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class UsualDaysTest {
    private static final LocalDate MONDAY = LocalDate.parse("2024-04-01");

    @Test
    void tooFewDaysHaveNoRange() {
        assertThat(UsualDays.of(daysBefore(UsualDays.MIN_DAYS - 1, day -> 1000)))
                .isEmpty();
        assertThat(UsualDays.of(daysBefore(UsualDays.MIN_DAYS, day -> 1000))).isPresent();
    }

    @Test
    void oneBadDayLeavesTheRangeNarrowOnEveryWeekday() {
        for (int count : List.of(8, 14, 28)) {
            NavigableMap<LocalDate, Double> values = daysBefore(count, day -> 1000);
            values.put(MONDAY.minusDays(3), 50_000.0);

            UsualDays usual = UsualDays.of(values).orElseThrow();

            MONDAY.datesUntil(MONDAY.plusWeeks(1)).forEach(day -> assertAround(usual.on(day), 1000));
        }
    }

    @Test
    void quietWeekendsAndGrowthAreUsual() {
        ToDoubleFunction<LocalDate> level = day -> 2000
                + (15.0 * ChronoUnit.DAYS.between(MONDAY, day))
                - (day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0 ? 700 : 0);

        UsualDays usual = UsualDays.of(daysBefore(28, level)).orElseThrow();

        MONDAY.datesUntil(MONDAY.plusWeeks(1)).forEach(day -> assertAround(usual.on(day), level.applyAsDouble(day)));
    }

    @Test
    void theRangeOfASmallCountDoesNotGoBelowZero() {
        assertThat(UsualDays.of(daysBefore(10, day -> 20))
                        .orElseThrow()
                        .on(MONDAY)
                        .low())
                .isZero();
    }

    private static void assertAround(DailyMetric.UsualRange range, double level) {
        assertThat(range.low()).isBetween(level - 130, level);
        assertThat(range.high()).isBetween(level, level + 130);
    }

    private static NavigableMap<LocalDate, Double> daysBefore(int count, ToDoubleFunction<LocalDate> level) {
        Random noise = new Random(17);
        NavigableMap<LocalDate, Double> values = new TreeMap<>();
        MONDAY.minusDays(count)
                .datesUntil(MONDAY)
                .forEach(day -> values.put(day, level.applyAsDouble(day) + noise.nextDouble(-20, 20)));
        return values;
    }
}
