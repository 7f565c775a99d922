package io.driftscope.findings.shape;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import io.driftscope.question.FilterForm;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * When a row's event happened, in the time zone of the question.
 *
 * @param column a date, a timestamp, or text that spells one
 * @param dayColumns further columns that only repeat its day
 * @param hasClock whether its time of day varies
 */
public record EventTime(TableColumn column, List<TableColumn> dayColumns, boolean hasClock, ZoneId zone) {
    private static final long MICROS_A_DAY = Duration.ofDays(1).toNanos() / 1000;

    public List<TableColumn> columns() {
        return Slots.union(List.of(column), dayColumns);
    }

    /** SQL for a value of the column as a TIMESTAMP without a zone. */
    public String local(String value) {
        if (column.type().name().contains("ZONE") && zone.normalized().equals(ZoneOffset.UTC)) {
            // A cast would go through the calendar library, which is many times slower.
            return "make_timestamp(epoch_us(" + value + "))";
        }
        return "TRY_CAST(" + value + " AS TIMESTAMP)";
    }

    /** SQL for a value's day, counted from 1970-01-01. */
    public String day(String value) {
        return "CAST(floor(epoch_us(" + local(value) + ") / " + MICROS_A_DAY + ") AS INTEGER)";
    }

    /** SQL for a row's day, over the slots. */
    public String day() {
        return day(column.slot());
    }

    public String isWithin(DayRange days) {
        return day() + " BETWEEN " + days.first().toEpochDay() + " AND "
                + days.last().toEpochDay();
    }

    /** The event day as a question's term. */
    public String dayTerm() {
        return switch (column.kind()) {
            case DATE -> column.sql();
            case TEXT -> dayOfText(column.sql());
            default -> Sql.cast(column.sql(), "DATE");
        };
    }

    /** A question's term for the day with which some text begins. */
    public static String dayOfText(String text) {
        return "TRY_CAST(left(" + text + ", 10) AS DATE)";
    }

    /** A question's filter for the rows of these days. */
    public String filter(DayRange days) {
        return new FilterForm.Days(dayTerm(), false, Optional.of(days.first()), Optional.of(days.last())).sql();
    }

    /** SQL for each of the {@link #columns}, given SQL for an INTERVAL by which the event is moved. */
    public Map<TableColumn, String> movedBy(String interval) {
        String moved = "(" + local(column.slot()) + " + " + interval + ")";
        Map<TableColumn, String> values = new LinkedHashMap<>();
        for (TableColumn each : columns()) {
            boolean keepsClock = each.equals(column) && (hasClock || each.kind() == TableColumn.Kind.TIMESTAMP);
            values.put(
                    each,
                    Sql.cast(
                            keepsClock ? moved : Sql.cast(moved, "DATE"),
                            each.type().name()));
        }
        return values;
    }
}
