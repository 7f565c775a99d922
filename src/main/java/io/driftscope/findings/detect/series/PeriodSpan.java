package io.driftscope.findings.detect.series;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Condition;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The periods of a finding, and the figures that show it in them.
 *
 * @param loads those that brought the periods, oldest first
 */
record PeriodSpan(SeriesHistory series, List<Load> loads, long first, long last) {
    private static final long HOUR = Duration.ofHours(1).toSeconds();

    /**
     * From one period up to the last load that brings such rows.
     *
     * @param test SQL over a table of changes
     */
    static PeriodSpan whileLoaded(SeriesHistory series, SeriesHistory.Judged judged, String test) {
        TableHistory history = series.table();
        OwnRows later = OwnRows.of(
                        history.loads().from(judged.load().index() + 1), RowKind.INSERTED, FindingSegment.ALL_ROWS)
                .and(series.layout().period() + " > " + judged.period())
                .and(test);
        List<Load> loads = Stream.concat(
                        Stream.of(judged.load()),
                        history.extents(later).keySet().stream().map(history.loads()::get))
                .toList();
        return new PeriodSpan(
                series,
                loads,
                judged.period(),
                Math.max(
                        judged.period(),
                        series.newestAfter(loads.get(loads.size() - 1).index())));
    }

    Optional<DayRange> days() {
        return series.layout().days(first, last);
    }

    /** Narrows a segment to the periods' hours, where they are only a part of one day. */
    FindingSegment within(FindingSegment segment) {
        return series.table()
                .shape()
                .time()
                .filter(time -> isPartOfDay() && time.column().kind() == TableColumn.Kind.TIMESTAMP)
                .map(time -> new Condition.Hours(time.column(), hourOf(first), hourOf(last) + 1))
                .filter(hours -> hours.before() - hours.from() < SeriesLayout.DAY / HOUR)
                .map(segment::and)
                .orElse(segment);
    }

    private boolean isPartOfDay() {
        return series.layout().step() < SeriesLayout.DAY
                && days().filter(days -> days.length() == 1).isPresent();
    }

    private static int hourOf(long period) {
        return (int) (Math.floorMod(period, SeriesLayout.DAY) / HOUR);
    }

    /** The changes of some kinds that the loads made to these entities' rows in the periods. */
    OwnRows rows(Collection<Long> entities, Set<RowKind> kinds) {
        return new OwnRows(
                        loads,
                        "(" + Sql.any(kinds.stream().sorted().map(RowKind::test).toList()) + ")")
                .and(series.layout().isWithin(first, last))
                .and(series.layout().isAmong(entities));
    }

    /** The periods, against those from an earlier one up to them, and those since. Parts of a day are set against the day before. */
    EvidencePlan evidence(EvidencePlan.Quantity quantity, FindingSegment segment, long usualSince) {
        EvidencePlan held = EvidencePlan.ofHeldRows(
                quantity, segment, days(), series.table().loads(), loads);
        if (days().isEmpty()) {
            return held;
        }
        DayRange days = days().get();
        long dayBefore = days.first().toEpochDay() - 1;
        DayRange usual = DayRange.ofEpochDays(
                series.layout().step() < SeriesLayout.DAY
                        ? dayBefore - days.length() + 1
                        : Math.min(dayBefore, Math.floorDiv(usualSince, SeriesLayout.DAY)),
                dayBefore);
        Load newest = series.table().loads().get(series.table().loads().size() - 1);
        long reached = series.table().dayReachedAfter(newest);
        Optional<EvidencePlan.Scope> since = Optional.of(reached)
                .filter(day -> day > days.last().toEpochDay())
                .map(day -> EvidencePlan.Scope.held(
                        newest.end(),
                        Optional.of(DayRange.ofEpochDays(days.last().toEpochDay() + 1, day))));
        return new EvidencePlan(
                quantity, segment, EvidencePlan.Scope.held(loads.get(0).end(), Optional.of(usual)), held.now(), since);
    }
}
