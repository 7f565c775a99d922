package io.driftscope.findings.profile;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.shape.TableShape;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one load did, in a few thousand numbers. All counts are of the sample.
 *
 * @param rate one row in this many was read
 * @param cellRate one in this many of the load's inserted rows is in the cells. It is a multiple of {@code rate}
 * @param changes the changed rows of each kind by event day, and the updates of each kind for each column
 * @param cells the parts of the inserted rows. The first is all of them
 * @param figures for each {@linkplain Figure#key figure}, its value in each cell. Zeros at the end are left out
 */
// The arrays hold many numbers, and are never compared.
@SuppressWarnings("ArrayRecordComponent")
public record LoadProfile(
        int rate, int cellRate, List<Changes> changes, List<Cell> cells, Map<String, float[]> figures) {
    /** The day of rows without an event time. */
    public static final int UNDATED = Integer.MAX_VALUE;

    /** In a wider table, the columns beyond this many are followed only in total. */
    private static final int MAX_COLUMNS_BY_CELL = 48;

    /**
     * Changes of one kind. The arrays run in step.
     *
     * @param column the position of the column whose updates these are, or -1 for whole rows
     * @param days counted from 1970-01-01. Those long before the load's latest are rounded down
     * @param weights for a measure the sum of the differences' sizes, and otherwise the rows again
     */
    public record Changes(
            RowKind kind, int column, @Nullable UpdateKind update, int[] days, float[] rows, float[] weights) {}

    /** The inserted rows with one value of a dimension, which goes by its column's position. */
    public record Cell(int dimension, @Nullable String value) {
        public static final Cell ALL = new Cell(-1, null);
        /** The dimension whose values are the hours of the event time. */
        public static final int HOUR = -2;
    }

    /** What is added up in a cell. All but the first two are of a column. */
    public enum Figure {
        ROWS,
        TWINS,
        NULLS,
        PLACEHOLDERS,
        NEGATIVES,
        /** The values of a measure that have a logarithm of their size: all but NULL, 0 and infinity. */
        LOGARITHMS,
        SUM_OF_LOGARITHMS,
        SUM_OF_SQUARED_LOGARITHMS;

        public String key(TableColumn column) {
            return name() + column.position();
        }
    }

    /** The columns whose figures are kept for every cell. */
    public static List<TableColumn> followedByCell(TableShape shape) {
        List<TableColumn> measures =
                shape.measures().stream().limit(MAX_COLUMNS_BY_CELL / 2).toList();
        return Slots.union(measures, shape.content()).stream()
                .limit(MAX_COLUMNS_BY_CELL)
                .toList();
    }

    public double figure(String key, int cell) {
        float[] values = figures.get(key);
        return values == null || cell < 0 || cell >= values.length ? 0 : values[cell];
    }

    public Stream<Changes> ofRows(RowKind kind) {
        return changes.stream().filter(each -> each.kind() == kind && each.column() < 0);
    }

    public Stream<Changes> ofUpdates(TableColumn column, Set<UpdateKind> kinds) {
        return changes.stream().filter(each -> each.column() == column.position() && kinds.contains(each.update()));
    }

    /** The rows of this kind in the whole load, which is an estimate if it was sampled. */
    public long rows(RowKind kind) {
        return Math.round(total(ofRows(kind), false, day -> true));
    }

    /** The rows, or their weights, on the days that pass a test, scaled up to the whole load. */
    public double total(Stream<Changes> some, boolean weighted, IntPredicate days) {
        return rate
                * some.mapToDouble(each -> IntStream.range(0, each.days().length)
                                .filter(index -> days.test(each.days()[index]))
                                .mapToDouble(index -> (weighted ? each.weights() : each.rows())[index])
                                .sum())
                        .sum();
    }
}
