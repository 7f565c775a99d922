package io.driftscope.ui.deltas;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.duckdb.SqlType;
import io.driftscope.duckdb.TimeZones;
import io.driftscope.report.Moments;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A result by one date or timestamp, in the order of time.
 *
 * @param points a side without a value has NaN
 */
record TimeSeries(List<Point> points, boolean byDay) {
    private static final int MAX_POINTS = 1500;
    private static final Pattern MOMENT = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?: (\\d\\d:\\d\\d:\\d\\d))?.*");

    /** @param days since the epoch, by the clock that the key shows */
    record Point(double days, double before, double after, Group group) {}

    static Optional<TimeSeries> of(MetricDiff diff, int metric) {
        Measure measure = diff.measures().get(metric);
        if (!diff.complete() || !measure.isNumber() || diff.dimensions().size() != 1) {
            return Optional.empty();
        }
        SqlType type = diff.dimensions().get(0).type();
        if (!type.isDate() && !type.isTimestamp()) {
            return Optional.empty();
        }
        List<Point> points = new ArrayList<>();
        for (Group group : diff.groups()) {
            Matcher moment = MOMENT.matcher(String.valueOf(group.key().get(0)));
            if (moment.matches()) {
                double days = LocalDate.parse(moment.group(1)).toEpochDay()
                        + (moment.group(2) == null
                                ? 0
                                : LocalTime.parse(moment.group(2)).toSecondOfDay() / 86_400.0);
                Change change = group.change(metric);
                points.add(new Point(days, value(change.before(), measure), value(change.after(), measure), group));
            }
        }
        points.sort(Comparator.comparingDouble(Point::days));
        return points.size() < 2
                ? Optional.empty()
                : Optional.of(new TimeSeries(thinned(points, metric), type.isDate()));
    }

    private static double value(@Nullable String text, Measure measure) {
        return Change.number(text)
                .map(BigDecimal::doubleValue)
                .orElse(text == null && measure.absentIsZero() ? 0 : Double.NaN);
    }

    /** With more points than pixels, each stretch keeps its highest, its lowest and its most changed. */
    private static List<Point> thinned(List<Point> points, int metric) {
        if (points.size() <= MAX_POINTS) {
            return points;
        }
        int stretch = points.size() / (MAX_POINTS / 3) + 1;
        List<Point> kept = new ArrayList<>();
        for (int start = 0; start < points.size(); start += stretch) {
            List<Point> some = points.subList(start, Math.min(points.size(), start + stretch));
            Stream.of(
                            Collections.min(some, Comparator.comparingDouble(Point::after)),
                            Collections.max(some, Comparator.comparingDouble(Point::after)),
                            Collections.max(
                                    some,
                                    Comparator.comparingDouble(point ->
                                            point.group().change(metric).size())))
                    .distinct()
                    .sorted(Comparator.comparingDouble(Point::days))
                    .forEach(kept::add);
        }
        return kept;
    }

    String label(double days) {
        Instant time = Instant.ofEpochSecond(Math.round(days * 86_400));
        double span = points.get(points.size() - 1).days() - points.get(0).days();
        return new Moments(TimeZones.UTC)
                .format(span > 300 ? "d MMM uuuu" : byDay || span > 6 ? "d MMM" : "d MMM HH:mm", time);
    }

    Point nearest(double days) {
        return Collections.min(points, Comparator.comparingDouble(point -> Math.abs(point.days() - days)));
    }
}
