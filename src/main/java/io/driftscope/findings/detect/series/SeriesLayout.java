package io.driftscope.findings.detect.series;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.shape.EventTime;
import io.driftscope.findings.shape.TableShape;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which cells of a table are followed, and the SQL that names a cell's entity and period. A period is known by its
 * start in seconds from 1970-01-01, in local time. In a current state it is the index of a load.
 *
 * @param labels columns that are followed only for whether they keep their values
 * @param window how many of the latest periods are held in memory
 * @param rate one entity in this many is followed
 */
public record SeriesLayout(
        TableShape shape, List<TableColumn> measures, List<TableColumn> labels, int window, int rate) {
    public static final long DAY = Duration.ofDays(1).toSeconds();

    /** Periods times entities times columns. At eight bytes each, this bounds the memory of a search. */
    private static final long MAX_CELLS = 12_000_000;

    private static final int MAX_MEASURES = 96;
    private static final int MAX_LABELS = 12;
    /** Four weeks to compare with, and five more to show how such comparisons usually come out. */
    private static final int WINDOW = 64;
    /** The same for periods shorter than a day: three days of hours, and three more. */
    private static final int HOURLY_WINDOW = 144;
    /** Room is left for this many times the entities of one period, as they come and go. */
    private static final double TURNOVER = 1.25;

    public static SeriesLayout of(TableShape shape) {
        List<TableColumn> measures =
                shape.measures().stream().limit(MAX_MEASURES).toList();
        List<TableColumn> labels = Slots.except(
                        Slots.union(shape.traits(), shape.labels()), Slots.union(shape.key(), shape.measures()))
                .stream()
                .filter(label -> shape.form() == TableForm.TIME_SERIES)
                .limit(MAX_LABELS)
                .toList();
        int window = shape.facts().periodDays() < 1 ? HOURLY_WINDOW : WINDOW;
        double cells = TURNOVER * shape.facts().entities() * window * (measures.size() + labels.size() + 1);
        int rate = 1;
        while (cells / rate > MAX_CELLS) {
            rate *= 2;
        }
        return new SeriesLayout(shape, measures, labels, window, rate);
    }

    /** What is not followed, in sentences. */
    public List<String> limits() {
        List<String> notes = new ArrayList<>();
        if (rate > 1) {
            notes.add("New values were compared with earlier periods for 1 entity in " + rate
                    + ", so a fault in a single entity may have been missed.");
        }
        if (measures.size() < shape.measures().size()) {
            notes.add("New values were compared with earlier periods in the first " + measures.size() + " of "
                    + shape.measures().size() + " numeric columns.");
        }
        return notes;
    }

    /** The measures, and then the labels. */
    List<TableColumn> columns() {
        return Slots.union(measures, labels);
    }

    int maxEntities() {
        return (int) (MAX_CELLS / window / (measures.size() + labels.size() + 1));
    }

    /** Whether the table holds its earlier periods, as a current state does not. */
    boolean isDated() {
        return shape.form() == TableForm.TIME_SERIES;
    }

    /** SQL over the slots for a number that stands for a row's entity. */
    String entity() {
        return "CAST(" + Slots.hashOf(shape.entity()) + " >> 1 AS BIGINT)";
    }

    String isAmong(Collection<Long> entities) {
        return entity() + " IN (SELECT " + unnested(entities.stream(), "BIGINT") + ")";
    }

    /** SQL over the slots for a row's period, or 0 in a current state. */
    String period() {
        if (!isDated()) {
            return "0";
        }
        EventTime time = shape.time().orElseThrow();
        return shape.facts().keyedByDay()
                ? "(CAST(" + time.day() + " AS BIGINT) * " + DAY + ")"
                : "(epoch_ms(" + time.local(time.column().slot()) + ") // 1000)";
    }

    String isWithin(long firstPeriod, long lastPeriod) {
        return isDated() ? period() + " BETWEEN " + firstPeriod + " AND " + lastPeriod : "true";
    }

    Optional<DayRange> days(long firstPeriod, long lastPeriod) {
        return isDated()
                ? Optional.of(DayRange.ofEpochDays(Math.floorDiv(firstPeriod, DAY), Math.floorDiv(lastPeriod, DAY)))
                : Optional.empty();
    }

    /** The usual length of a period in seconds. */
    public long step() {
        return Math.max(1, Math.round(shape.facts().periodDays() * DAY));
    }

    /** The period that follows one. Months and quarters go by the calendar, and keep to a month's end. */
    public long after(long period) {
        long months = Math.round(shape.facts().periodDays() / 30.4);
        if (shape.facts().periodDays() < 28 || !shape.facts().keyedByDay()) {
            return period + step();
        }
        LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(period, DAY));
        LocalDate next = day.getDayOfMonth() == day.lengthOfMonth()
                ? day.plusDays(1).plusMonths(months).minusDays(1)
                : day.plusMonths(months);
        return next.toEpochDay() * DAY;
    }

    /** SQL for a column of numbers. One string is parsed much faster than thousands of literals. */
    static String unnested(Stream<? extends Number> numbers, String type) {
        return "unnest(" + Sql.cast(Sql.string(numbers.toList().toString()), type + "[]") + ")";
    }
}
