package io.driftscope.ui.kit;

import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListCell;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import org.jspecify.annotations.Nullable;

/** Cells that draw their item with a function. */
public final class Cells {
    private Cells() {}

    /** As wide as its list and no wider, so that long text is cut instead of scrolled. */
    public static <T> ListCell<T> of(Function<T, Node> render) {
        ListCell<T> cell = new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                Node graphic = empty || item == null ? null : render.apply(item);
                setGraphic(graphic);
                setAccessibleText(graphic == null ? null : graphic.getAccessibleText());
            }
        };
        cell.setPrefWidth(0);
        return cell;
    }

    public static <T> TableColumn<T, T> column(String title, double width, Function<T, Node> render) {
        TableColumn<T, T> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setReorderable(false);
        column.setSortable(false);
        column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(row.getValue()));
        column.setCellFactory(unused -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                Node graphic = empty || item == null ? null : render.apply(item);
                setGraphic(graphic);
                setAccessibleText(graphic instanceof Labeled text ? text.getText() : null);
            }
        });
        return column;
    }

    /** Aligned right. */
    public static <T> TableColumn<T, T> figures(String title, double width, Function<T, Node> render) {
        TableColumn<T, T> column = column(title, width, render);
        column.getStyleClass().add("figures");
        return column;
    }

    /** About the room that the longest of the texts needs. */
    public static double widthFor(Stream<String> texts) {
        return 22 + 7.9 * texts.mapToInt(String::length).max().orElse(0);
    }
}
