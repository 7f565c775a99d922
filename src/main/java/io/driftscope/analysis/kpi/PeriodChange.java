package io.driftscope.analysis.kpi;

import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.question.SqlTokens;
import io.driftscope.table.Scd2Columns;
import io.driftscope.table.Scd2Mapping;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Periods of one column, and the SQL that picks their days.
 *
 * @param column as SQL
 */
public record PeriodChange(Periods periods, String column, Form form) {
    /** How a day is told from the column. */
    public enum Form {
        /** The column is a date. */
        DATES,
        /** A timestamp, compared with the midnight at each end. */
        MIDNIGHTS,
        /** A timestamp that is cast to its day first, because one of those midnights is skipped or comes twice. */
        LOCAL_DAYS
    }

    static PeriodChange of(Periods periods, ColumnRoles.Column time) {
        if (time.isDate()) {
            return new PeriodChange(periods, time.sql(), Form.DATES);
        }
        boolean clocksChange = Scd2Mapping.kindOf(time.type()).equals(Optional.of(Scd2Columns.Kind.INSTANT))
                && Stream.of(periods.current(), periods.previous())
                        .flatMap(days -> Stream.of(days.first(), days.last().plusDays(1)))
                        .anyMatch(PeriodChange::hasUnclearMidnight);
        return new PeriodChange(periods, time.sql(), clocksChange ? Form.LOCAL_DAYS : Form.MIDNIGHTS);
    }

    /** In any zone, because a question keeps its text when its zone is changed. Few days in a year qualify. */
    private static boolean hasUnclearMidnight(LocalDate day) {
        LocalDateTime midnight = day.atStartOfDay();
        return ZoneId.getAvailableZoneIds().stream()
                .flatMap(zone -> Stream.ofNullable(ZoneId.of(zone).getRules().getTransition(midnight)))
                // Where the clocks jump at midnight exactly, DuckDB takes the moment of the jump, which is right.
                .anyMatch(change ->
                        change.isOverlap() || !change.getDateTimeBefore().equals(midnight));
    }

    /** Only conditions that this record writes are read. One that says anything more is the user's own SQL. */
    static Optional<PeriodChange> read(String current, String previous) {
        SqlTokens tokens = new SqlTokens(current + ", " + previous);
        List<String> words = tokens.words();
        int start = words.indexOf("(") + 1;
        int end = start + 1;
        while (end < words.size() && words.get(end).equals(".")) {
            end += 2;
        }
        List<LocalDate> dates =
                words.stream().flatMap(word -> date(word).stream()).toList();
        if (dates.size() != 4 || end > words.size()) {
            return Optional.empty();
        }
        String column = tokens.text(start, end);
        return Stream.of(Form.values())
                .flatMap(form -> {
                    int pastEnd = form == Form.MIDNIGHTS ? 1 : 0;
                    return Periods.of(
                            dates.get(0),
                            dates.get(1).minusDays(pastEnd),
                            dates.get(2),
                            dates.get(3).minusDays(pastEnd))
                            .map(periods -> new PeriodChange(periods, column, form))
                            .stream();
                })
                .filter(change -> new SqlTokens(change.conditions()).words().equals(words))
                .findFirst();
    }

    private static Optional<LocalDate> date(String word) {
        try {
            return SqlTokens.unquoted(word, "'")
                    .filter(text -> text.length() == "2026-04-24".length())
                    .map(LocalDate::parse);
        } catch (DateTimeParseException otherText) {
            return Optional.empty();
        }
    }

    /** The last two arguments of {@code period_change}. */
    public String conditions() {
        return condition(form, periods.current()) + ", " + condition(form, periods.previous());
    }

    /** Picks the days of both periods, by a condition that also lets files be skipped: that takes the bare column. */
    String filter() {
        Periods.Days span = new Periods.Days(
                Collections.min(
                        List.of(periods.current().first(), periods.previous().first())),
                Collections.max(
                        List.of(periods.current().last(), periods.previous().last())));
        Periods.Days wider =
                new Periods.Days(span.first().minusDays(1), span.last().plusDays(1));
        return (form == Form.LOCAL_DAYS ? condition(Form.MIDNIGHTS, wider) + " AND " : "") + condition(form, span);
    }

    private String condition(Form written, Periods.Days days) {
        String between = " BETWEEN DATE '" + days.first() + "' AND DATE '" + days.last() + "'";
        return switch (written) {
            case DATES -> column + between;
            case MIDNIGHTS ->
                column + " >= DATE '" + days.first() + "' AND " + column + " < DATE '"
                        + days.last().plusDays(1) + "'";
            case LOCAL_DAYS -> "CAST(" + column + " AS DATE)" + between;
        };
    }

    String nameSuffix() {
        return ", " + periods.kind().title();
    }
}
