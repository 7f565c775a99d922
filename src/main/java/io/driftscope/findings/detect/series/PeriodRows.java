package io.driftscope.findings.detect.series;

import io.driftscope.findings.detect.Usual;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Compares the rows of one period with those before it: which are there, and which keep their values.
 *
 * @param measures how many of the columns are measures
 */
record PeriodRows(SeriesGrid grid, int position, int measures) {
    private PeriodCells cells() {
        return grid.get(position);
    }

    private PeriodCells previous() {
        return grid.get(position - 1);
    }

    /** The regular entities that have no row. */
    int[] absent() {
        return previous()
                .entities()
                .filter(entity -> !cells().has(entity)
                        && grid.before(position, PeriodScan.MIN_PERIODS).stream()
                                .allMatch(cells -> cells.has(entity)))
                .toArray();
    }

    /** The entities that no earlier period has. */
    int[] newcomers() {
        return cells().entities()
                .filter(entity -> !previous().has(entity)
                        && grid.before(position, position).stream().noneMatch(cells -> cells.has(entity)))
                .toArray();
    }

    /** The share that some entities have of a period: of its rows or, if that is more, of its typical measure. */
    double share(PeriodCells cells, int[] entities) {
        return entities.length == 0
                ? 0
                : Math.max(
                        (double) entities.length / cells.size(),
                        Usual.median(IntStream.range(0, measures)
                                .mapToDouble(measure -> cells.mass(measure, Arrays.stream(entities))
                                        / cells.mass(measure, cells.entities()))
                                .filter(Double::isFinite)));
    }

    /** The entities whose measures are all as they were in the period before. */
    int[] repeating() {
        return cells().entities()
                .filter(entity -> previous().has(entity)
                        && IntStream.range(0, measures).allMatch(measure -> keeps(position, measure, entity)))
                .toArray();
    }

    /** How many of these entities' values had changed in each of the last periods. */
    long restlessValues(int[] entities) {
        return Arrays.stream(entities)
                .mapToLong(entity -> IntStream.range(0, measures)
                        .filter(measure -> cells().value(measure, entity) != 0
                                && IntStream.range(position - PeriodScan.MIN_PERIODS + 1, position)
                                        .noneMatch(at -> keeps(at, measure, entity)))
                        .count())
                .sum();
    }

    /** The entities whose new row has lost a label that was always filled, or has another than they always had. */
    int[] relabelled(int column, IntPredicate isNewRow) {
        return cells().entities()
                .filter(entity -> isNewRow.test(entity)
                        && !keeps(position, column, entity)
                        && grid.before(position, PeriodScan.MIN_PERIODS).stream()
                                .noneMatch(cells -> Double.isNaN(cells.value(column, entity)))
                        && (Double.isNaN(cells().value(column, entity))
                                || IntStream.range(position - PeriodScan.MIN_PERIODS + 1, position)
                                        .allMatch(at -> keeps(at, column, entity))))
                .toArray();
    }

    private boolean keeps(int at, int column, int entity) {
        return Double.compare(
                        grid.get(at).value(column, entity), grid.get(at - 1).value(column, entity))
                == 0;
    }

    /** The time since the period before, against the longest that is usual. */
    double gap() {
        double usual = Usual.highest(IntStream.range(1, position)
                .mapToDouble(at -> grid.get(at).period() - grid.get(at - 1).period()));
        return (cells().period() - previous().period()) / usual;
    }
}
