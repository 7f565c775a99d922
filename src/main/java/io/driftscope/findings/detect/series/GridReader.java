package io.driftscope.findings.detect.series;

import static java.util.stream.Collectors.joining;

import io.driftscope.findings.DayRange;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.Sampling;
import io.driftscope.findings.read.EventDays;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.shape.TableShape;
import io.driftscope.table.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads the grid that each load left. From one load to the next, it reads only the days that changed. */
final class GridReader {
    /** Days are read for this many times the window, so that it is full even where weekends have no rows. */
    private static final double READ_AHEAD = 1.5;
    /** A load that changes less than this share of a current state corrects it, and is not a period of its own. */
    private static final double MIN_OVERWRITTEN = 0.15;

    private final TableHistory history;
    private final SeriesLayout layout;
    private final Map<Long, Integer> numbers = new HashMap<>();
    private final List<Long> entities = new ArrayList<>();
    private final NavigableMap<Long, PeriodCells> held = new TreeMap<>();
    /** The index of the load whose periods are held. The state before the first load is -1. */
    private int position = Integer.MIN_VALUE;

    GridReader(TableHistory history, SeriesLayout layout) {
        this.history = history;
        this.layout = layout;
    }

    /** What {@link SeriesLayout#entity} gives for the entity with this number. */
    long idOf(int entity) {
        return entities.get(entity);
    }

    /** @param load its index, or -1 for the state before the first */
    SeriesGrid after(int load) {
        if (!layout.isDated()) {
            readStates(load);
        } else if (load == position + 1 && !history.loads().get(load).isRollback()) {
            readChangedDays(load);
        } else if (load != position) {
            held.clear();
            readDays(load, DayRange.ofEpochDays(firstDay(load), lastDay(load)));
        }
        position = load;
        while (held.size() > layout.window()) {
            held.pollFirstEntry();
        }
        return new SeriesGrid(List.copyOf(held.values()));
    }

    static boolean isPeriod(TableHistory history, Load load) {
        return history.profile(load).rows(RowKind.UPDATED)
                > MIN_OVERWRITTEN * history.shape().facts().entities();
    }

    private void readStates(int load) {
        held.tailMap((long) load, false).clear();
        for (int index = Math.max(-1, load - layout.window() + 1); index <= load; index++) {
            if (!held.containsKey((long) index)
                    && (index < 0 || isPeriod(history, history.loads().get(index)))) {
                read(rowsOf(version(index), Optional.empty(), layout.columns()), Integer.toString(index));
            }
        }
    }

    private void readChangedDays(int load) {
        long first = firstDay(load);
        long last = lastDay(load);
        LongSummaryStatistics days = LongStream.concat(
                        history.profiles().get(load).changes().stream()
                                .flatMapToInt(changes -> Arrays.stream(changes.days()))
                                // A profile rounds old days down, so those may stand for any day of the window.
                                .mapToLong(day -> layout.step() > SeriesLayout.DAY ? Math.max(day, first) : day),
                        LongStream.rangeClosed(lastDay(load - 1) + 1, last))
                .filter(day -> day >= first && day <= last)
                .summaryStatistics();
        if (days.getCount() > 0) {
            held.tailMap(days.getMin() * SeriesLayout.DAY, true).clear();
            readDays(load, DayRange.ofEpochDays(days.getMin(), last));
        }
    }

    private void readDays(int load, DayRange days) {
        read(rowsOf(version(load), Optional.of(days), layout.columns()), layout.period());
    }

    private long firstDay(int load) {
        long reached = load < 0
                ? history.dayReachedBefore(history.loads().get(0))
                : history.dayReachedAfter(history.loads().get(load));
        return Math.min(reached, lastDay(load))
                - (long) Math.ceil(
                        READ_AHEAD * layout.window() * layout.shape().facts().periodDays());
    }

    /** A period may be dated by its end, but rows further in the future are plans or mistakes. */
    private long lastDay(int load) {
        Instant time = load < 0
                ? history.loads().opening().time()
                : history.loads().get(load).time();
        return time.atZone(history.zone()).toLocalDate().toEpochDay()
                + (long) Math.ceil(layout.shape().facts().periodDays());
    }

    private Version version(int load) {
        return load < 0
                ? history.loads().opening().end().whole()
                : history.loads().get(load).end();
    }

    /** SQL for the followed entities' rows on some days, with the key and these columns. */
    String rowsOf(Version version, Optional<DayRange> days, List<TableColumn> columns) {
        TableShape shape = layout.shape();
        TableRows.Selected rows = history.rows()
                .held(
                        version,
                        Slots.union(shape.key(), columns),
                        days.map(
                                some -> new EventDays(shape.time().orElseThrow().column(), List.of(some))),
                        new Sampling(shape).sample(layout.rate()));
        return "FROM (" + rows.sql() + ") WHERE true"
                + days.map(some -> " AND " + shape.time().orElseThrow().isWithin(some))
                        .orElse("");
    }

    /** A key that repeats is a finding of its own, so one of its values stands for all. */
    private void read(String rows, String period) {
        String values = Stream.concat(
                        layout.measures().stream().map(measure -> Slots.finite(measure.slot())),
                        layout.labels().stream()
                                .map(label -> "CASE WHEN " + label.slot() + " IS NOT NULL THEN CAST(hash("
                                        + label.slot() + ") >> 12 AS DOUBLE) END"))
                .map(value -> ", coalesce(max(" + value + "), CAST('NaN' AS DOUBLE))")
                .collect(joining());
        double[] cells = new double[layout.columns().size()];
        history.workspace()
                .query(
                        "SELECT CAST(" + period + " AS BIGINT) AS _period, " + layout.entity() + " AS _entity" + values
                                + " " + rows
                                + " GROUP BY 1, 2 QUALIFY dense_rank() OVER (ORDER BY _period DESC) <= "
                                + layout.window()
                                + " ORDER BY 1 DESC, 2",
                        row -> {
                            long id = row.getLong(2);
                            if (!numbers.containsKey(id) && entities.size() < layout.maxEntities()) {
                                numbers.put(id, entities.size());
                                entities.add(id);
                            }
                            Integer entity = numbers.get(id);
                            if (entity != null) {
                                for (int column = 0; column < cells.length; column++) {
                                    cells[column] = row.getDouble(column + 3);
                                }
                                held.computeIfAbsent(
                                                row.getLong(1),
                                                at -> new PeriodCells(at, cells.length, entities.size()))
                                        .put(entity, cells);
                            }
                            return true;
                        });
    }
}
