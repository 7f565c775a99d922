package io.driftscope.ui.deltas;

import io.driftscope.diff.Change;
import io.driftscope.diff.Dimension;
import io.driftscope.diff.Group;
import io.driftscope.diff.Measure;
import io.driftscope.evidence.Figures;
import io.driftscope.task.Plural;
import io.driftscope.ui.kit.Cells;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.CopyMenu;
import io.driftscope.ui.kit.DivergingBar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The groups with their figures, and beside each its bar: a table and a diverging chart in one. */
final class DeltaTable {
    private static final double ROW_HEIGHT = 28;
    private static final int MAX_ROWS_IN_SIGHT = 16;
    private static final int ROWS_MEASURED = 200;

    private final DeltasViewModel model;
    private final TableView<Group> table = Controls.styled(new TableView<>(), "grid", "clickable");

    DeltaTable(DeltasViewModel model) {
        this.model = model;
        table.setId("deltas");
        table.setAccessibleText("Deltas by group. Enter drills into one, and R shows its rows.");
        table.setFixedCellSize(ROW_HEIGHT);
        table.setPlaceholder(Controls.label("No rows", "muted"));
        table.setRowFactory(view -> {
            TableRow<Group> row = new TableRow<>();
            row.setOnMouseClicked(click -> {
                if (click.getButton() == MouseButton.PRIMARY && click.getClickCount() == 1) {
                    drill(row.getItem());
                }
            });
            return row;
        });
        table.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                drill(table.getFocusModel().getFocusedItem());
            } else if (key.getCode() == KeyCode.R && table.getFocusModel().getFocusedItem() != null) {
                model.sheet()
                        .result()
                        .ifPresent(sheet -> model.showRows(
                                sheet.diff(), table.getFocusModel().getFocusedItem()));
            }
        });
        CopyMenu.install(table, model::copy);
    }

    Node node() {
        return table;
    }

    private void drill(@Nullable Group group) {
        if (group != null) {
            model.sheet().result().ifPresent(sheet -> model.drill(sheet.diff(), group));
        }
    }

    void show(Sheet sheet) {
        table.setItems(FXCollections.emptyObservableList());
        List<TableColumn<Group, Group>> columns = new ArrayList<>();
        List<Dimension> dimensions = sheet.diff().dimensions();
        for (int index = 0; index < Math.max(1, dimensions.size()); index++) {
            columns.add(keyColumn(sheet, index));
        }
        int metric = sheet.metric();
        Measure measure = sheet.measure();
        if (sheet.diff().complete()) {
            columns.add(figures(sheet, "A", Order.By.BEFORE, change -> Figures.value(change.before(), measure)));
            columns.add(figures(sheet, "B", Order.By.AFTER, change -> Figures.value(change.after(), measure)));
        }
        columns.add(figures(sheet, "Δ", Order.By.DELTA, change -> Figures.delta(change, measure)));
        if (sheet.diff().complete() && !measure.display().isPercent()) {
            columns.add(figures(sheet, "Δ %", Order.By.RELATIVE, change -> Figures.signedPercent(change.relative())));
        }
        TableColumn<Group, Group> bars = sortable(
                Cells.column(
                        "", 0, group -> new DivergingBar(group.change(metric).signedSize(), sheet.scale())),
                "Size of change",
                Order.By.SIZE,
                0);
        if (measure.additive()) {
            TableColumn<Group, Group> share = figures(
                    sheet,
                    "",
                    Order.By.SIZE,
                    change -> Figures.percent(sheet.diff().share(change, metric)));
            Button title = header("Share", () -> model.sortBy(Order.By.DELTA, 0));
            title.setTooltip(
                    Controls.tooltip("Of the total change. Opposite changes make it negative, or more than 100%."));
            share.setGraphic(title);
            columns.add(share);
        }
        TableColumn<Group, Group> rows = Cells.column("", 56, group -> rowsLink(sheet, group));
        double taken = rows.getPrefWidth()
                + columns.stream().mapToDouble(TableColumn::getPrefWidth).sum();
        bars.prefWidthProperty().bind(Bindings.max(130, table.widthProperty().subtract(taken + 12)));
        bars.getStyleClass().add("bars");
        columns.addAll(List.of(bars, rows));
        table.getColumns().forEach(old -> old.prefWidthProperty().unbind());
        table.getColumns().setAll(columns);
        table.setItems(FXCollections.observableList(sheet.rows()));
        double height = ROW_HEIGHT
                        * (1
                                + Math.max(
                                        1,
                                        Math.min(MAX_ROWS_IN_SIGHT, sheet.rows().size())))
                + 12;
        table.setMinHeight(height);
        table.setPrefHeight(height);
    }

    private Node rowsLink(Sheet sheet, Group group) {
        Button link = Controls.button("Rows", () -> model.showRows(sheet.diff(), group), "link", "fine");
        link.setVisible(group.change(sheet.metric()).moved() && !sheet.isOthers(group));
        link.setFocusTraversable(false);
        link.addEventHandler(MouseEvent.MOUSE_CLICKED, MouseEvent::consume);
        return link;
    }

    private TableColumn<Group, Group> keyColumn(Sheet sheet, int index) {
        Function<Group, String> text = group -> !group.key().isEmpty()
                ? Figures.key(group.key().get(index))
                : index > 0
                        ? ""
                        : sheet.isOthers(group) ? Plural.of(sheet.ranking().folded(), "other") : "All rows";
        String title = sheet.diff().dimensions().isEmpty()
                ? ""
                : sheet.diff().dimensions().get(index).label();
        double width = Math.min(240, Math.max(90, width(sheet, title + "  ", text)));
        TableColumn<Group, Group> column = Cells.column("", width, group -> {
            Label label = Controls.label(text.apply(group));
            Controls.mark(label, "null", group.key().isEmpty() || group.key().get(index) == null);
            return label;
        });
        return title.isEmpty() ? column : sortable(column, title, Order.By.KEY, index);
    }

    private TableColumn<Group, Group> figures(Sheet sheet, String title, Order.By by, Function<Change, String> text) {
        int metric = sheet.metric();
        double width = Math.min(260, Math.max(68, width(sheet, title, group -> text.apply(group.change(metric)))));
        return sortable(
                Cells.figures("", width, group -> {
                    Change change = group.change(metric);
                    Label label = Controls.label(text.apply(change));
                    if (by != Order.By.BEFORE && by != Order.By.AFTER && !change.moved()) {
                        label.getStyleClass().add("muted");
                    }
                    return by == Order.By.DELTA ? Controls.signed(label, change.signedSize()) : label;
                }),
                title,
                by,
                0);
    }

    private static double width(Sheet sheet, String title, Function<Group, String> text) {
        return Cells.widthFor(Stream.concat(
                Stream.of(title), sheet.rows().stream().limit(ROWS_MEASURED).map(text)));
    }

    /** The model sorts, so that the folded tail stays last and a long sort stays off the FX thread. */
    private TableColumn<Group, Group> sortable(
            TableColumn<Group, Group> column, String title, Order.By by, int dimension) {
        Order order = model.order();
        boolean current = order.by() == by && order.dimension() == dimension;
        column.setGraphic(
                header(title + (current ? (order.descending() ? " ↓" : " ↑") : ""), () -> model.sortBy(by, dimension)));
        return column;
    }

    private static Button header(String title, Runnable sort) {
        Button button = Controls.button(title, sort, "sorter");
        button.setAccessibleHelp("Sort by this column");
        return button;
    }
}
