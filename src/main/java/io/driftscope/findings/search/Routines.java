package io.driftscope.findings.search;

import static java.util.stream.Collectors.toSet;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.profile.DayRanges;
import io.driftscope.findings.profile.LoadProfile;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sums up what the loads between A and B did, apart from the findings. */
// Ordinals stand for the constants in arrays and in our own SQL.
@SuppressWarnings("EnumOrdinal")
final class Routines {
    private static final int MAX_COLUMNS = 5;

    private Routines() {}

    static FindingsReport.Routine of(TableHistory history, List<TracedSuspect> suspects) {
        List<Load> loads = history.loads().judged().stream()
                .filter(load -> load.day().isEmpty() && !load.isRollback())
                .toList();
        Map<RowKind, Long> rows = new EnumMap<>(RowKind.class);
        Map<TableColumn, Double> updates = new HashMap<>();
        double late = 0;
        for (Load load : loads) {
            LoadProfile profile = history.profile(load);
            Stream.of(RowKind.values()).forEach(kind -> rows.merge(kind, profile.rows(kind), Long::sum));
            late += profile.total(profile.ofRows(RowKind.INSERTED), false, day -> day < firstNewDay(history, load));
            history.shape()
                    .content()
                    .forEach(column -> updates.merge(
                            column,
                            profile.total(
                                    profile.ofUpdates(column, EnumSet.allOf(UpdateKind.class)), false, day -> true),
                            Double::sum));
        }
        for (Share share : unusual(history, suspects, loads)) {
            rows.merge(share.kind(), -share.rows(), Long::sum);
            late -= share.kind() == RowKind.INSERTED ? share.lateRows() : 0;
        }
        Set<TableColumn> atFault = suspects.stream()
                .flatMap(traced -> traced.suspect().columns().stream())
                .collect(toSet());
        Function<RowKind, Long> count = kind -> Math.max(0, rows.getOrDefault(kind, 0L));
        long updated = count.apply(RowKind.UPDATED);
        return new FindingsReport.Routine(
                count.apply(RowKind.INSERTED) + count.apply(RowKind.COPY),
                newDays(history, loads),
                Math.max(0, Math.round(late)),
                updated,
                Slots.except(history.shape().content(), atFault).stream()
                        .filter(column -> updated > 0 && updates.getOrDefault(column, 0.0) > 0)
                        .sorted(Comparator.comparing(column -> -updates.getOrDefault(column, 0.0)))
                        .limit(MAX_COLUMNS)
                        .map(TableColumn::name)
                        .toList(),
                count.apply(RowKind.DELETED) + count.apply(RowKind.REMOVED_COPY),
                history.shape().ignored().stream().map(TableColumn::name).toList(),
                loads.stream().anyMatch(load -> history.profile(load).rate() > 1));
    }

    private record Share(RowKind kind, long rows, long lateRows) {}

    /** The changes that belong to a finding or to its repair, each counted once. New rows with a wrong value are still new rows. */
    private static List<Share> unusual(TableHistory history, List<TracedSuspect> suspects, List<Load> loads) {
        List<OwnRows> own = suspects.stream()
                .flatMap(traced -> Stream.concat(
                        Stream.of(traced.suspect())
                                .filter(suspect -> !Set.of(
                                                Suspect.Affected.ABSENT_ROWS,
                                                Suspect.Affected.LOADED_VALUES,
                                                Suspect.Affected.TABLE)
                                        .contains(suspect.affected()))
                                .map(Suspect::rows),
                        traced.repair().rows().stream()))
                .toList();
        return loads.stream()
                .flatMap(load -> {
                    List<String> tests = own.stream()
                            .filter(rows -> rows.loads().contains(load))
                            .map(rows -> "(" + rows.test() + ")")
                            .toList();
                    int rate = history.profile(load).rate();
                    return tests.isEmpty()
                            ? Stream.empty()
                            : history
                                    .workspace()
                                    .query(
                                            "SELECT _kind, count(*), count_if(_day < " + firstNewDay(history, load)
                                                    + ") " + history.sampled(new OwnRows(List.of(load), Sql.any(tests)))
                                                    + " GROUP BY 1",
                                            row -> new Share(
                                                    RowKind.values()[row.getInt(1)],
                                                    rate * row.getLong(2),
                                                    rate * row.getLong(3)))
                                    .stream();
                })
                .toList();
    }

    /** Rows of earlier days are late. Several loads a day go on adding to the day that was reached. */
    private static long firstNewDay(TableHistory history, Load load) {
        return Math.min(
                history.dayReachedAfter(load),
                history.dayReachedBefore(load) + (history.loads().isDailyOrRarer() ? 1 : 0));
    }

    private static Optional<DayRange> newDays(TableHistory history, List<Load> loads) {
        LongSummaryStatistics days = loads.stream()
                .flatMapToLong(load -> history.profile(load)
                        .ofRows(RowKind.INSERTED)
                        .flatMapToInt(changes -> Arrays.stream(changes.days()))
                        .filter(day -> day >= firstNewDay(history, load) && DayRanges.isOrdinary(day))
                        .asLongStream())
                .summaryStatistics();
        return days.getCount() == 0
                ? Optional.empty()
                : Optional.of(DayRange.ofEpochDays(days.getMin(), days.getMax()));
    }
}
