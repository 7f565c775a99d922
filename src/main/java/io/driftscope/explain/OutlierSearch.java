package io.driftscope.explain;

import static java.util.stream.Collectors.toMap;

import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Dimension;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.segment.Amount;
import io.driftscope.segment.CellTable;
import io.driftscope.segment.Segment;
import io.driftscope.segment.SegmentSearch;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where rows that changed all over the table carry amounts far from the usual, as after a change of unit. */
final class OutlierSearch {
    /** Single rows vary widely, so only a gross departure counts. */
    private static final double MIN_FACTOR = 8;

    private static final int MIN_ROWS = 10;

    private final MetricDiff table;
    private final boolean ratio;
    private final Map<List<@Nullable String>, Group> groups;

    /** The table has the metric's parts and then the count of rows, so its second metric always divides its first. */
    OutlierSearch(MetricDiff table, boolean ratio) {
        this.table = table;
        this.ratio = ratio;
        this.groups = table.groups().stream().collect(toMap(Group::key, group -> group));
    }

    /** The changes have one cause. Inserts are compared with A's rows, and updates with their own old values. */
    List<Segment> find(List<ChangeTotals.Cell> changes, Progress progress) {
        Cause cause = changes.get(0).cause();
        if (table.dimensions().isEmpty() || !(cause.isInsert() || cause == Cause.RESTATED)) {
            return List.of();
        }
        List<Segment> larger = find(changes, true, progress);
        return larger.isEmpty() ? find(changes, false, progress) : larger;
    }

    private List<Segment> find(List<ChangeTotals.Cell> changes, boolean larger, Progress progress) {
        CellTable cells =
                CellTable.ofSum(table.dimensions().stream().map(Dimension::text).toList());
        long outsized = 0;
        for (ChangeTotals.Cell change : changes) {
            ChangeTotals.Side after = change.after().orElseThrow();
            Amount rows = Amount.sum(change.rows(), 0);
            cells.add(after.values(), rows, rows);
            double level = level(after, change.rows());
            if (usualLevels(change).allMatch(usual -> larger ? level > usual * MIN_FACTOR : level * MIN_FACTOR < usual)
                    && level > 0) {
                cells.addChange(after.values(), after.values(), change.rows());
                outsized += change.rows();
            }
        }
        return outsized < MIN_ROWS
                ? List.of()
                : SegmentSearch.find(cells, progress).segments().stream()
                        .takeWhile(segment -> segment.changedRows()
                                >= Math.max(MIN_ROWS, segment.after().rows() / 2))
                        .toList();
    }

    /** An insert must stand out from its own cell, which may be a dear one, and from the table, as a cell may be tiny. */
    private DoubleStream usualLevels(ChangeTotals.Cell change) {
        return change.before()
                .map(before -> DoubleStream.of(level(before, change.rows())))
                .orElseGet(() -> Stream.concat(
                                Stream.of(table.total()),
                                Stream.ofNullable(groups.get(
                                                change.after().orElseThrow().values()))
                                        .filter(Group::inA))
                        .mapToDouble(group -> Math.abs(MixAndRate.before(group, 0) / MixAndRate.before(group, 1))));
    }

    private double level(ChangeTotals.Side side, long rows) {
        return Math.abs(side.amounts().get(0).doubleValue()
                / (ratio ? side.amounts().get(1).doubleValue() : (double) rows));
    }
}
