package io.driftscope.findings.detect.series;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Load;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The cells of one finding: its outliers, and the same entities' later cells for as long as they stay as far off. */
final class WrongCells {
    /** A fault is followed into later periods until it has this many cells. */
    private static final int MAX_CELLS = 500_000;

    /** One entity's series of one measure, and how its first wrong value differed from the forecast. */
    private record Track(int measure, int entity, OwnSeries series, boolean isFlow, double loaded, double expected) {
        boolean isStillOff(double value, double forecast) {
            if (Double.isNaN(loaded) || Double.isNaN(value)) {
                return Double.isNaN(loaded) && Double.isNaN(value);
            }
            double factor = loaded / expected;
            if (isFlow && factor > 0 && value / forecast > 0 && Double.isFinite(factor)) {
                return Math.abs(Math.log(value / forecast / factor)) < Math.abs(Math.log(value / forecast));
            }
            return Math.abs(value - (isFlow ? loaded : forecast + loaded - expected)) < Math.abs(value - forecast);
        }
    }

    private final SeriesHistory series;
    private final List<ReplaceCells.Cell> cells = new ArrayList<>();
    private final Set<Load> loads = new LinkedHashSet<>();
    private final long first;
    private long last;

    /** @param group the main one first */
    WrongCells(SeriesHistory series, SeriesHistory.Judged judged, PeriodScan scan, List<Outliers> group) {
        this.series = series;
        this.first = judged.period();
        this.last = first;
        Map<Integer, Set<Integer>> entities = new LinkedHashMap<>();
        group.forEach(outliers -> entities.computeIfAbsent(outliers.measure(), measure -> new TreeSet<>())
                .addAll(outliers.entities()));
        List<List<Track>> tracks = new ArrayList<>();
        entities.forEach((measure, some) -> tracks.add(some.stream()
                .map(entity -> {
                    OwnSeries own = scan.series(measure, entity);
                    return new Track(
                            measure,
                            entity,
                            own,
                            scan.nature(measure).isFlow(),
                            scan.cells().value(measure, entity),
                            own.forecast(1).expected());
                })
                .toList()));
        loads.add(judged.load());
        tracks.forEach(column -> cells.addAll(cellsOf(column, judged.load(), scan.cells(), 1)));
        follow(judged.load(), tracks);
    }

    private void follow(Load began, List<List<Track>> open) {
        int ahead = 1;
        for (Load load : series.table().loads().from(began.index())) {
            if (series.newestAfter(load.index()) <= last) {
                continue;
            }
            for (PeriodCells period : series.after(load).periods()) {
                if (period.period() > last) {
                    int periods = ++ahead;
                    open.removeIf(column -> !isStillOff(column, period, periods));
                    if (open.isEmpty() || cells.size() > MAX_CELLS) {
                        return;
                    }
                    open.forEach(column -> cells.addAll(cellsOf(column, load, period, periods)));
                    loads.add(load);
                    last = period.period();
                }
            }
        }
    }

    private static boolean isStillOff(List<Track> column, PeriodCells period, int ahead) {
        return 2
                        * column.stream()
                                .filter(track -> period.has(track.entity())
                                        && track.isStillOff(
                                                period.value(track.measure(), track.entity()),
                                                track.series().forecast(ahead).expected()))
                                .count()
                > column.size();
    }

    private List<ReplaceCells.Cell> cellsOf(List<Track> column, Load load, PeriodCells period, int ahead) {
        return column.stream()
                .filter(track -> period.has(track.entity()))
                .map(track -> new ReplaceCells.Cell(
                        load,
                        series.idOf(track.entity()),
                        period.period(),
                        series.layout().measures().get(track.measure()),
                        period.value(track.measure(), track.entity()),
                        track.series().forecast(ahead)))
                .toList();
    }

    List<ReplaceCells.Cell> all() {
        return cells;
    }

    List<ReplaceCells.Cell> of(TableColumn column) {
        return cells.stream().filter(cell -> cell.column().equals(column)).toList();
    }

    PeriodSpan span() {
        return new PeriodSpan(series, List.copyOf(loads), first, last);
    }
}
