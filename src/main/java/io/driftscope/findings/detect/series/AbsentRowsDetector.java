package io.driftscope.findings.detect.series;

import static java.util.Objects.requireNonNull;

import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.Usual;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Finds regular entities that have no row in a new period, and periods that were skipped or did not come with their load. */
final class AbsentRowsDetector implements SeriesDetectors.Step {
    /** Absent entities must have had this share of a period, as small ones close down all the time. */
    private static final double MIN_SHARE = 0.01;

    private static final int TIMES_USUAL = 3;
    /** A period was skipped if the time since the last is this many times the longest that is usual. */
    private static final double SKIPPED = 1.7;
    /** A load that brings no period is at fault if the next one is overdue by this share of a period. */
    private static final double OVERDUE = 0.75;
    /** It is not at fault if another load brings that within this share of a period. */
    private static final double GRACE = 0.5;
    /** That takes this many earlier loads to tell. */
    private static final int MIN_LOADS = 5;
    /** A finding about rows explains their absence from the periods of this many further loads. */
    private static final int EXPLAINED_LOADS = 2;
    /** Missing rows are estimated until they have this many cells. */
    private static final int MAX_CELLS = 500_000;

    @Override
    public List<Suspect> detect(SeriesHistory series, List<Suspect> found) {
        List<Suspect> suspects = new ArrayList<>();
        List<SeriesHistory.Judged> examined = series.examined();
        for (Load load : series.table().examined()) {
            if (isOverdue(series, load) && !isExplained(load, found, suspects)) {
                long newest = series.newestAfter(load.index());
                wholePeriods(series, load, newest, series.layout().after(newest) + 1)
                        .ifPresent(suspects::add);
            }
            for (SeriesHistory.Judged judged : examined) {
                if (!judged.load().equals(load) || isExplained(load, found, suspects)) {
                    continue;
                }
                if (judged.summary().gap() > SKIPPED && judged.period() > series.newestAfter(load.index() - 1)) {
                    series.scan(judged)
                            .flatMap(scan ->
                                    wholePeriods(series, load, scan.previous().period(), judged.period()))
                            .ifPresent(suspects::add);
                } else if (hasAbsentEntities(series, judged)) {
                    series.scan(judged)
                            .map(scan -> entities(series, load, scan))
                            .ifPresent(suspects::add);
                }
            }
        }
        return suspects;
    }

    static boolean hasAbsentEntities(SeriesHistory series, SeriesHistory.Judged judged) {
        return judged.summary().absent() > MIN_SHARE
                && judged.summary().absent() > TIMES_USUAL * series.usual(judged, PeriodSummary::absent);
    }

    /** Rows that were deleted, misdated or renamed are missing from their place too. */
    private static boolean isExplained(Load load, List<Suspect> found, List<Suspect> own) {
        return Stream.concat(found.stream(), own.stream()).anyMatch(suspect -> switch (suspect.code()) {
            case TIME_SHIFT, DROPPED_PARTITION, DELETED_ROWS, REPLAYED_BATCH ->
                suspect.overlaps(load.index() - EXPLAINED_LOADS, load.index());
            case NULL_FLOOD ->
                suspect.columns().stream().anyMatch(TableColumn::isTime)
                        && suspect.overlaps(load.index() - EXPLAINED_LOADS, load.index());
            case RELABELLED_CATEGORY -> suspect.first().equals(load);
            case MISSING_ROWS -> suspect.segment().isAllRows() && suspect.overlaps(load.index() - 1, load.index());
            default -> false;
        });
    }

    private static boolean isOverdue(SeriesHistory series, Load load) {
        ToDoubleFunction<Load> lag = each -> each.time().getEpochSecond() - (double) series.newestAfter(each.index());
        List<Load> earlier = series.table().loads().before(load.index());
        return earlier.size() >= MIN_LOADS
                && series.table().loads().from(load.index()).stream()
                        .takeWhile(each ->
                                Duration.between(load.time(), each.time()).toSeconds()
                                        < GRACE * series.layout().step())
                        .allMatch(each -> series.newestAfter(each.index()) == series.newestAfter(load.index() - 1))
                && lag.applyAsDouble(load)
                        > Usual.highest(earlier.stream().mapToDouble(lag))
                                + OVERDUE * series.layout().step();
    }

    /** The periods after one and before another. */
    private static Optional<Suspect> wholePeriods(SeriesHistory series, Load load, long last, long next) {
        SeriesLayout layout = series.layout();
        List<Long> periods = Stream.iterate(layout.after(last), period -> period < next, layout::after)
                .limit(layout.window())
                .toList();
        SeriesGrid grid = series.after(load);
        int position = grid.positionOf(last).orElse(0);
        if (periods.isEmpty() || position < PeriodScan.MIN_PERIODS) {
            return Optional.empty();
        }
        Map<Long, Load> due = new TreeMap<>();
        periods.forEach(period -> due.put(period, load));
        for (Load later : series.table().loads().from(load.index() + 1)) {
            long latest = Collections.max(due.keySet());
            if (series.newestAfter(later.index()) == last
                    && Duration.between(requireNonNull(due.get(latest)).time(), later.time())
                                    .toSeconds()
                            > OVERDUE * layout.step()) {
                due.put(layout.after(latest), later);
            }
        }
        return Optional.of(describe(
                series, grid, position, grid.get(position).entities().toArray(), due, FindingSegment.ALL_ROWS));
    }

    /** They are followed for as long as most of them stay away. */
    private static Suspect entities(SeriesHistory series, Load load, PeriodScan scan) {
        int[] absent = scan.rows().absent();
        long last = scan.previous().period();
        SeriesGrid grid = series.after(load);
        Map<Long, Load> due = new TreeMap<>();
        boolean areBack = false;
        for (Load later : series.table().loads().from(load.index())) {
            for (PeriodCells cells :
                    areBack ? List.<PeriodCells>of() : series.after(later).periods()) {
                if (cells.period() > last && !due.containsKey(cells.period()) && !areBack) {
                    areBack = 2 * Arrays.stream(absent).filter(cells::has).count() > absent.length;
                    if (!areBack) {
                        due.put(cells.period(), later);
                    }
                }
            }
        }
        return describe(
                series,
                grid,
                grid.positionOf(last).orElseThrow(),
                absent,
                due,
                series.segmentOf(load, last, series.idsOf(absent)));
    }

    /**
     * @param position of the last period that has the entities
     * @param due for each period that lacks them, in order, the load that should have brought them
     */
    private static Suspect describe(
            SeriesHistory series,
            SeriesGrid grid,
            int position,
            int[] entities,
            Map<Long, Load> due,
            FindingSegment named) {
        SeriesLayout layout = series.layout();
        List<Long> periods = List.copyOf(due.keySet());
        PeriodSpan span = new PeriodSpan(
                series, due.values().stream().distinct().toList(), periods.get(0), periods.get(periods.size() - 1));
        Load began = span.loads().get(0);
        List<ReplaceCells.Cell> forecasts = new ArrayList<>();
        for (int measure = 0; measure < layout.measures().size() && forecasts.size() < MAX_CELLS; measure++) {
            Nature nature = Nature.of(grid.before(position + 1, layout.window()), measure);
            for (int entity : entities) {
                OwnSeries own = OwnSeries.of(
                        grid.lookBack(layout, position + 1),
                        measure,
                        entity,
                        nature,
                        grid.season(layout, position + 1));
                for (int ahead = 1; ahead <= periods.size() && own.isKnown(); ahead++) {
                    forecasts.add(new ReplaceCells.Cell(
                            began,
                            series.idOf(entity),
                            periods.get(ahead - 1),
                            layout.measures().get(measure),
                            grid.get(position).value(measure, entity),
                            own.forecast(ahead)));
                }
            }
        }
        List<FillRows.Gap> gaps = gaps(series, began, entities, due);
        FindingSegment segment = span.within(named);
        return new Suspect(
                FindingCode.MISSING_ROWS,
                Suspect.Affected.ABSENT_ROWS,
                span.loads(),
                OwnRows.of(span.loads(), RowKind.INSERTED, segment),
                List.of(),
                segment,
                span.days(),
                new Detail.None(),
                span.evidence(
                        EvidencePlan.Quantity.ROWS,
                        segment,
                        grid.get(Math.max(0, position + 1 - periods.size())).period()),
                new FillRows(
                        layout,
                        series.rowsOf(began, grid.get(position).period()),
                        gaps,
                        new ReplaceCells(layout, forecasts, List.of())),
                series.table().sizeOf((double) gaps.size() * layout.rate()));
    }

    private static List<FillRows.Gap> gaps(SeriesHistory series, Load began, int[] entities, Map<Long, Load> due) {
        Map<List<Long>, Load> arrivals = new HashMap<>();
        for (Load later : series.table().loads().from(began.index())) {
            series.after(later).periods().stream()
                    .filter(cells -> due.containsKey(cells.period()))
                    .forEach(cells -> Arrays.stream(entities)
                            .filter(cells::has)
                            .forEach(entity ->
                                    arrivals.putIfAbsent(List.of(series.idOf(entity), cells.period()), later)));
        }
        return due.entrySet().stream()
                .flatMap(period -> series.idsOf(entities).stream()
                        .map(entity -> new FillRows.Gap(
                                entity,
                                period.getKey(),
                                period.getValue(),
                                Optional.ofNullable(arrivals.get(List.of(entity, period.getKey()))))))
                .toList();
    }
}
