package io.driftscope.findings.shape;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Decides a table's {@link TableForm}, and finds the key that goes with it. */
final class FormFinder {
    /** A series needs this many periods to be seen as one. */
    private static final int MIN_PERIODS = 6;
    /** The share of a time series' rows that period and entity must tell apart. */
    private static final double SERIES_UNIQUE = 0.97;
    /** The share of its rows whose entity had a row just before. */
    private static final double RECURRING = 0.75;
    /** The same, where uneven periods, an id or a load time suggest events. */
    private static final double ALWAYS_RECURRING = 0.95;
    /** The share of the gaps between periods, or between runs, that must be the usual one. */
    private static final double EVEN = 0.6;
    /** A table of events gains at least this many rows in a typical run. */
    private static final int MIN_NEW_ROWS = 5;
    /** In a current state, a typical run changes the numbers of at least this share of the rows. */
    private static final double OVERWRITTEN = 0.3;
    /** A reference table's natural key may repeat this much. */
    private static final double REFERENCE_UNIQUE = 0.99;

    /**
     * @param periodDays the usual number of days from one period to the next
     * @param entities how many a period has
     */
    record Found(
            TableForm form,
            List<TableColumn> key,
            boolean keyedByDay,
            List<TableColumn> entity,
            double periodDays,
            int entities) {
        static Found of(TableForm form, List<TableColumn> key) {
            return new Found(form, key, false, List.of(), 1, 0);
        }
    }

    private record Periods(long count, double usualGap, double evenShare) {}

    private final Workspace workspace;
    private final SampleTable sample;
    private final KeySearch keys;
    private final Optional<EventTime> time;
    private final RecentRuns runs;

    FormFinder(Workspace workspace, SampleTable sample, KeySearch keys, Optional<EventTime> time, RecentRuns runs) {
        this.workspace = workspace;
        this.sample = sample;
        this.keys = keys;
        this.time = time;
        this.runs = runs;
    }

    /**
     * @param known the key that was given or declared, or else a surrogate key
     * @param hasBookkeeping whether the table has an id or a load time, even one that is ignored
     * @param advances whether later runs mostly bring later event times
     */
    Found find(List<TableColumn> known, boolean hasBookkeeping, boolean advances, List<TableColumn> numbers) {
        Optional<Found> series = time.flatMap(event -> series(event, "_day", known, hasBookkeeping)
                .or(() -> event.hasClock() ? series(event, "_time", known, hasBookkeeping) : Optional.empty()));
        if (series.isPresent()) {
            return series.get();
        }
        boolean grows = runs.typicalGrowth() >= MIN_NEW_ROWS;
        boolean likeEvents = time.isPresent() && (hasBookkeeping || time.get().hasClock());
        // A rebuild of the last so many days gains new events without growing.
        boolean gains = grows
                || (advances && sample.rows() >= MIN_NEW_ROWS * periods("_day").count());
        if ((grows && !runs.rewritesMostRows())
                || (likeEvents && (runs.count() < 3 || (gains && runs.evenShare() > EVEN)))) {
            return Found.of(TableForm.EVENTS, known.isEmpty() ? keyOfEvents() : known);
        }
        List<TableColumn> key = known.isEmpty() ? naturalKey() : known;
        if (!key.isEmpty() && time.isEmpty() && runs.changedShare(Slots.union(key, numbers)) > OVERWRITTEN) {
            return new Found(TableForm.CURRENT_STATE, key, false, key, 1, (int) sample.rows());
        }
        // Without an event time, only its steady growth tells a rebuilt table of events from a list.
        return time.isEmpty() && grows && runs.evenShare() > EVEN
                ? Found.of(TableForm.EVENTS, known.isEmpty() ? keyOfEvents() : known)
                : Found.of(TableForm.REFERENCE, key);
    }

    private Optional<Found> series(EventTime event, String period, List<TableColumn> known, boolean hasBookkeeping) {
        Periods periods = periods(period);
        if (periods.count() < MIN_PERIODS) {
            return Optional.empty();
        }
        List<TableColumn> candidates = Slots.except(Slots.union(keys.texts(), keys.codes()), event.columns());
        double[] recurrence = sample.recurrence(
                period,
                candidates.stream().map(column -> "hash(" + column.slot() + ")").toList());
        List<TableColumn> steady = IntStream.range(0, candidates.size())
                .filter(index -> recurrence[index] > RECURRING)
                .mapToObj(candidates::get)
                .toList();
        KeySearch.Found entity =
                keys.grow(List.of(period), List.of(Slots.except(steady, keys.codes()), steady, keys.unnamedCodes()));
        boolean even = periods.evenShare() >= EVEN;
        // Rows with an id and labels of their own are events, even if each has a moment to itself.
        boolean areEvents = period.equals("_time")
                && entity.columns().isEmpty()
                && known.size() == 1
                && !known.contains(event.column())
                && !Slots.except(keys.texts(), known).isEmpty();
        if (areEvents
                || entity.uniqueness() <= SERIES_UNIQUE
                || (!even && sample.rows() <= 3 * periods.count())
                || sample.recurrence(period, List.of(Slots.hashOf(entity.columns())))[0]
                        <= (hasBookkeeping || !even ? ALWAYS_RECURRING : RECURRING)) {
            return Optional.empty();
        }
        boolean knownHasTime = known.size() > 1 && known.contains(event.column());
        List<TableColumn> columns = knownHasTime ? Slots.except(known, event.columns()) : entity.columns();
        long entities = workspace.one(
                "SELECT max(n) FROM (SELECT count(*) AS n FROM " + sample.table() + " GROUP BY " + period + " ORDER BY "
                        + period + " DESC NULLS LAST LIMIT 14)",
                row -> row.getLong(1));
        return Optional.of(new Found(
                TableForm.TIME_SERIES,
                Slots.union(List.of(event.column()), columns),
                period.equals("_day"),
                columns,
                periods.usualGap(),
                (int) entities));
    }

    private Periods periods(String period) {
        return workspace.one(
                Sql.fill(
                        """
                        WITH periods AS (SELECT DISTINCT ${days} AS day FROM ${table} WHERE _time IS NOT NULL ORDER BY day DESC LIMIT 60),
                        gaps AS (SELECT day - lag(day) OVER (ORDER BY day) AS gap FROM periods),
                        usual AS (SELECT median(gap) AS usual FROM gaps)
                        SELECT (SELECT count(DISTINCT ${days}) FROM ${table}), any_value(usual), avg(CAST(abs(gap / usual - 1) < 0.15 AS INTEGER)) FROM gaps, usual""",
                        Map.of(
                                "days",
                                period.equals("_day") ? "_day" : "epoch(_time) / 86400",
                                "table",
                                sample.table())),
                row -> new Periods(row.getLong(1), Workspace.numberOrZero(row, 2), Workspace.numberOrZero(row, 3)));
    }

    /** Only ids and positions: events that are unique in their time and labels are so by chance. */
    private List<TableColumn> keyOfEvents() {
        List<TableColumn> ids =
                Slots.union(keys.texts().stream().filter(ColumnNames::isCode).toList(), keys.codes());
        KeySearch.Found found = keys.grow(List.of(), List.of(ids));
        return found.uniqueness() >= KeySearch.UNIQUE ? found.columns() : List.of();
    }

    private List<TableColumn> naturalKey() {
        List<TableColumn> first = time.map(event -> List.of(event.column())).orElse(List.of());
        List<TableColumn> texts = Slots.except(keys.texts(), first);
        KeySearch.Found found = keys.grow(Slots.of(first), List.of(texts, Slots.union(texts, keys.codes())));
        return found.uniqueness() > REFERENCE_UNIQUE ? Slots.union(first, found.columns()) : List.of();
    }
}
