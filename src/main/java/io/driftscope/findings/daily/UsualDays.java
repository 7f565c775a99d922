package io.driftscope.findings.daily;

import io.driftscope.findings.detect.Usual;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The level, trend, weekly rhythm and spread of some days. All are medians, so that one bad day changes none of them. */
final class UsualDays {
    /** Fewer days say too little about the spread. */
    static final int MIN_DAYS = 6;

    /** A weekly rhythm is judged on at least this many pairs of days that lie a week apart. */
    private static final int MIN_WEEK_PAIRS = 5;

    /** The range reaches this many standard deviations each way, which leaves out about one ordinary day in a hundred. */
    private static final double HALF_WIDTH = 2.6;

    /** A trend or a weekday counts only if it moves the value by more standard deviations than this. */
    private static final double MIN_SIGNAL = 2;

    /** Turns a median deviation into the standard deviation of normal noise. */
    private static final double DEVIATION_SCALE = 1.4826;

    private static final int WEEK = 7;

    private final double level;
    private final double slope;
    private final Map<DayOfWeek, Double> weekdays;
    private final double spread;
    private final boolean isNeverNegative;

    private UsualDays(NavigableMap<LocalDate, Double> values) {
        double[] weekly = values.entrySet().stream()
                .flatMapToDouble(
                        day -> Stream.ofNullable(values.get(day.getKey().minusWeeks(1)))
                                .mapToDouble(weekBefore -> day.getValue() - weekBefore))
                .toArray();
        boolean hasWeeks = weekly.length >= MIN_WEEK_PAIRS;
        double trend = medianSlope(values, hasWeeks ? WEEK : 1);
        double weeklySpread = deviation(weekly) / Math.sqrt(2);
        double noise = hasWeeks ? weeklySpread : deviation(detrended(values, trend));
        long length = ChronoUnit.DAYS.between(values.firstKey(), values.lastKey());
        this.slope = Math.abs(trend) * length > MIN_SIGNAL * noise ? trend : 0;

        double[] flat = detrended(values, slope);
        this.level = Usual.median(Arrays.stream(flat));
        Map<DayOfWeek, Double> offsets = hasWeeks ? weekdayOffsets(values) : Map.of();
        boolean hasRhythm = offsets.values().stream().anyMatch(offset -> Math.abs(offset) > MIN_SIGNAL * noise);
        this.weekdays = hasRhythm ? offsets : Map.of();
        // The spread of a few days is itself uncertain, so their range is wider.
        this.spread = (hasRhythm ? weeklySpread : deviation(flat)) * (1 + (3.0 / values.size()));
        this.isNeverNegative = values.values().stream().allMatch(value -> value >= 0);
    }

    /** Empty if there are too few days. */
    static Optional<UsualDays> of(NavigableMap<LocalDate, Double> values) {
        return values.size() < MIN_DAYS ? Optional.empty() : Optional.of(new UsualDays(values));
    }

    DailyMetric.UsualRange on(LocalDate day) {
        double middle = level + (slope * day.toEpochDay()) + weekdays.getOrDefault(day.getDayOfWeek(), 0.0);
        double floor = isNeverNegative ? 0 : Double.NEGATIVE_INFINITY;
        return new DailyMetric.UsualRange(
                Math.max(floor, middle - (HALF_WIDTH * spread)), Math.max(floor, middle + (HALF_WIDTH * spread)));
    }

    /** With one or two days of a weekday, "no offset" has a vote too, so that a single bad day cannot set it. */
    private Map<DayOfWeek, Double> weekdayOffsets(NavigableMap<LocalDate, Double> values) {
        Map<DayOfWeek, List<Double>> residuals = new EnumMap<>(DayOfWeek.class);
        values.forEach((day, value) -> residuals
                .computeIfAbsent(day.getDayOfWeek(), weekday -> new ArrayList<>())
                .add(value - level - (slope * day.toEpochDay())));
        Map<DayOfWeek, Double> offsets = new EnumMap<>(DayOfWeek.class);
        residuals.forEach((weekday, own) -> offsets.put(
                weekday,
                Usual.median(DoubleStream.concat(
                        own.stream().mapToDouble(Double::doubleValue),
                        own.size() < 3 ? DoubleStream.of(0) : DoubleStream.empty()))));
        return offsets;
    }

    /** The Theil-Sen estimate, over the pairs of days whose distance is a multiple of {@code step}. */
    private static double medianSlope(NavigableMap<LocalDate, Double> values, int step) {
        DoubleStream.Builder slopes = DoubleStream.builder();
        values.forEach((day, value) -> values.tailMap(day, false).forEach((later, laterValue) -> {
            long distance = ChronoUnit.DAYS.between(day, later);
            if (distance % step == 0) {
                slopes.add((laterValue - value) / distance);
            }
        }));
        return Usual.median(slopes.build());
    }

    private static double[] detrended(NavigableMap<LocalDate, Double> values, double slope) {
        return values.entrySet().stream()
                .mapToDouble(day -> day.getValue() - (slope * day.getKey().toEpochDay()))
                .toArray();
    }

    private static double deviation(double[] values) {
        double middle = Usual.median(Arrays.stream(values));
        return DEVIATION_SCALE * Usual.median(Arrays.stream(values).map(value -> Math.abs(value - middle)));
    }
}
