package io.driftscope.analysis.kpi;

import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.table.Scd2Columns;
import io.driftscope.table.Scd2Mapping;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The column that periods go by, and the SQL that picks its days. */
record PeriodColumn(String sql, Form form) {
    enum Form {
        /** The column is a date. */
        DATES,
        /** A timestamp, compared with the midnight at each end. */
        MIDNIGHTS,
        /** A timestamp that is cast to its day first, because one of those midnights is skipped or comes twice. */
        LOCAL_DAYS
    }

    static PeriodColumn of(ColumnRoles.Column time, List<Periods.Days> periods) {
        if (time.isDate()) {
            return new PeriodColumn(time.sql(), Form.DATES);
        }
        boolean clocksChange = Scd2Mapping.kindOf(time.type()).equals(Optional.of(Scd2Columns.Kind.INSTANT))
                && periods.stream()
                        .flatMap(days -> Stream.of(days.first(), days.last().plusDays(1)))
                        .anyMatch(PeriodColumn::hasUnclearMidnight);
        return new PeriodColumn(time.sql(), clocksChange ? Form.LOCAL_DAYS : Form.MIDNIGHTS);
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

    String condition(Periods.Days days) {
        String between = " BETWEEN DATE '" + days.first() + "' AND DATE '" + days.last() + "'";
        return switch (form) {
            case DATES -> sql + between;
            case MIDNIGHTS ->
                sql + " >= DATE '" + days.first() + "' AND " + sql + " < DATE '"
                        + days.last().plusDays(1) + "'";
            case LOCAL_DAYS -> "CAST(" + sql + " AS DATE)" + between;
        };
    }

    /** The same rows, by a condition that also lets files be skipped: that takes the bare column. */
    String filter(Periods.Days days) {
        if (form != Form.LOCAL_DAYS) {
            return condition(days);
        }
        Periods.Days wider =
                new Periods.Days(days.first().minusDays(1), days.last().plusDays(1));
        return new PeriodColumn(sql, Form.MIDNIGHTS).condition(wider) + " AND " + condition(days);
    }
}
