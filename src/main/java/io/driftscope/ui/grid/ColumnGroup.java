package io.driftscope.ui.grid;

import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.rows.StagedTable;
import io.driftscope.ui.kit.Cells;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Columns that stay together. A frozen group is always in sight; the others share what room is left, and scroll as one.
 *
 * @param style a style class for the title
 */
public record ColumnGroup<T>(String title, String style, boolean frozen, List<Column<T>> columns) {
    private static final double WIDEST = 300;

    /** A click on its header runs {@code onSort}. */
    public record Column<T>(String title, double width, boolean numeric, Function<T, GridCell> cell, Runnable onSort) {}

    /** Wide enough for the title and the sample, within reason. */
    public static double widthFor(String title, Stream<String> sample) {
        return Math.min(WIDEST, Math.max(Cells.widthFor(sample), 34 + 6.6 * title.length()));
    }

    double width() {
        return columns.stream().mapToDouble(Column::width).sum();
    }

    /** Columns of text, as wide as the sample needs. */
    public static ColumnGroup<List<@Nullable String>> plain(
            List<StagedTable.Column> columns, List<List<@Nullable String>> sample) {
        return plain(
                columns.stream()
                        .map(column ->
                                new Grid.Column(column.name(), column.type().isNumber()))
                        .toList(),
                sample,
                List::get);
    }

    /** The same for rows of any kind, from which a function takes the value at a position. */
    public static <R> ColumnGroup<R> plain(
            List<Grid.Column> columns, List<R> sample, BiFunction<R, Integer, @Nullable String> value) {
        return new ColumnGroup<>(
                "",
                "",
                false,
                IntStream.range(0, columns.size())
                        .mapToObj(index -> new Column<R>(
                                columns.get(index).title(),
                                widthFor(
                                        columns.get(index).title(),
                                        sample.stream().map(row -> Figures.key(value.apply(row, index)))),
                                columns.get(index).isNumber(),
                                row -> GridCell.value(value.apply(row, index)),
                                () -> {}))
                        .toList());
    }
}
