package io.driftscope.findings.detect.series;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The latest periods of one version of the table.
 *
 * @param periods oldest first
 */
record SeriesGrid(List<PeriodCells> periods) {
    private static final int MONTHS = 12;
    private static final int LOOK_BACK = 28;
    private static final int SEASONS_BACK = 3;

    int size() {
        return periods.size();
    }

    PeriodCells get(int position) {
        return periods.get(position);
    }

    OptionalInt positionOf(long period) {
        return IntStream.range(0, size())
                .filter(position -> get(position).period() == period)
                .findFirst();
    }

    Optional<PeriodCells> find(long period) {
        return periods.stream().filter(cells -> cells.period() == period).findFirst();
    }

    long newest() {
        return periods.isEmpty() ? Long.MIN_VALUE : get(size() - 1).period();
    }

    /** Up to this many periods before a position. */
    List<PeriodCells> before(int position, int count) {
        return periods.subList(Math.max(0, position - count), position);
    }

    /** The periods with which one at this position is compared. */
    List<PeriodCells> lookBack(SeriesLayout layout, int position) {
        return before(position, Math.max(LOOK_BACK, SEASONS_BACK * season(layout, position)));
    }

    /** How many periods make up a day of hours, a week of days or a year of months. It is 1 for other periods. */
    int season(SeriesLayout layout, int position) {
        double days = layout.shape().facts().periodDays();
        if (!layout.isDated() || days > 1) {
            return days >= 28 && days <= 31 ? MONTHS : 1;
        }
        long since = get(position - 1).period() - (days < 1 ? 1 : 7) * SeriesLayout.DAY;
        return (int) before(position, position).stream()
                .filter(cells -> cells.period() > since)
                .count();
    }
}
