package io.driftscope.segment;

import java.util.Arrays;
import java.util.List;

/** The model for changes that are known row by row: a group's level is the share of its rows that changed. */
final class ChangeShareModel implements Model {
    /** Large tables make any drift in the mix significant, so a segment must also change this many times as often. */
    private static final double MIN_LIFT = 2.5;

    private static final double MIN_SHARE_OF_CHANGE = 0.005;
    private static final double MIN_SHARE_OF_UNEXPLAINED = 0.05;
    private static final double MIN_SHARE_EXCLUDED = 0.08;

    private final double[] rows;
    private final double[] changes;
    private final double allChanges;

    ChangeShareModel(List<CellTable.Cell> cells) {
        changes = cells.stream().mapToDouble(cell -> cell.changes).toArray();
        rows = cells.stream()
                .mapToDouble(cell -> (double) cell.changes + untouched(cell))
                .toArray();
        allChanges = Arrays.stream(changes).sum();
    }

    double changedShare() {
        return allChanges == 0 ? 0 : allChanges / Arrays.stream(rows).sum();
    }

    @Override
    public double[] weights() {
        return rows;
    }

    @Override
    public double[] totals() {
        return changes;
    }

    @Override
    public double fit(CellSums group) {
        double unchanged = group.weight() - group.total();
        return group.total() <= 0 || unchanged <= 0
                ? 0
                : (group.total() * Math.log(group.mean())) + (unchanged * Math.log1p(-group.mean()));
    }

    @Override
    public double evidence(double gain, int segments) {
        return gain;
    }

    @Override
    public boolean standsOut(CellSums group, CellSums rest) {
        return rest.weight() > 0
                && group.mean() > MIN_LIFT * rest.mean()
                && group.total() - (group.weight() * rest.mean())
                        >= Math.max(
                                MIN_SHARE_OF_CHANGE * allChanges,
                                MIN_SHARE_OF_UNEXPLAINED * (group.total() + rest.total()));
    }

    @Override
    public boolean isNeedless(CellSums segment, CellSums excluded) {
        // Where every row of the segment changed, even a few untouched rows mark its edge.
        boolean sharpEdge = segment.mean() > 0.99 && excluded.weight() >= 3 && excluded.total() == 0;
        return !sharpEdge && excluded.weight() < MIN_SHARE_EXCLUDED * (segment.weight() + excluded.weight());
    }

    /** Changes of other kinds may have emptied the cell, or made it. */
    private static long untouched(CellTable.Cell cell) {
        return Math.max(0, Math.max(cell.before.rows() - cell.departures, cell.after.rows() - cell.arrivals));
    }
}
