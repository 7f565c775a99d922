package io.driftscope.ui.kit;

import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.ui.desktop.Copier;
import io.driftscope.ui.desktop.CopyMenu;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;

/** A small grid as a table that can be copied. */
public final class GridTable {
    private static final double ROW = 28;

    private static final double HEADER = 42;

    private static final int ROWS_MEASURED = 200;

    private GridTable() {}

    /** As tall as its rows, up to {@code mostRows}; past that it scrolls. */
    public static TableView<List<Grid.Cell>> of(String id, Grid grid, int mostRows, Copier copier) {
        TableView<List<Grid.Cell>> table = Tables.create(id, "None");
        for (int i = 0; i < grid.columns().size(); i++) {
            int index = i;
            Grid.Column column = grid.columns().get(i);
            double width = Cells.widthFor(Stream.concat(
                    Stream.of(column.title()),
                    grid.rows().stream()
                            .limit(ROWS_MEASURED)
                            .map(row -> Figures.shortened(row.get(index).shown(), 50))));
            Function<List<Grid.Cell>, Node> render =
                    row -> Controls.label(Figures.printable(row.get(index).shown()));
            table.getColumns()
                    .add(Tables.uncut(
                            column.isNumber()
                                    ? Cells.figures(column.title(), width, render)
                                    : Cells.column(column.title(), width, render)));
        }
        table.getItems().setAll(grid.rows());

        table.setFixedCellSize(ROW);
        table.setPrefHeight(
                HEADER + (ROW * Math.max(1, Math.min(mostRows, grid.rows().size()))));
        table.setMinHeight(Region.USE_PREF_SIZE);
        CopyMenu.install(table, format -> copier.copy(progress -> grid, format));
        return table;
    }

    /** Hands over the position of a row that is clicked, or on which Enter is pressed. */
    public static TableView<List<Grid.Cell>> onRow(TableView<List<Grid.Cell>> table, IntConsumer open) {
        table.setRowFactory(view -> {
            TableRow<List<Grid.Cell>> row = new TableRow<>();
            row.setCursor(Cursor.HAND);
            row.setOnMouseClicked(click -> {
                if (!row.isEmpty() && click.getButton() == MouseButton.PRIMARY) {
                    open.accept(row.getIndex());
                }
            });
            return row;
        });
        table.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER && !table.getSelectionModel().isEmpty()) {
                open.accept(table.getSelectionModel().getSelectedIndex());
            }
        });
        return table;
    }
}
