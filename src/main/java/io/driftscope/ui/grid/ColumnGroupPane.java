package io.driftscope.ui.grid;

import static java.util.stream.Collectors.joining;

import io.driftscope.ui.kit.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;

/** Draws the part of a column group that is in sight. */
final class ColumnGroupPane<T> extends Pane {
    private final ColumnGroup<T> band;
    private final Label title;
    private final List<Button> headers = new ArrayList<>();
    private final List<CellNode> cells = new ArrayList<>();
    private final Rectangle clip = new Rectangle();

    ColumnGroupPane(ColumnGroup<T> band) {
        this.band = band;
        this.title = Controls.label(band.title(), "band-title", band.style());
        getStyleClass().add("band");
        getChildren().add(title);
        setClip(clip);
        setManaged(false);
    }

    ColumnGroup<T> band() {
        return band;
    }

    /** The rows begin at {@code top}; an absent one has not been fetched yet. */
    void draw(double scrolled, double top, List<Optional<T>> rows) {
        clip.setWidth(getWidth());
        clip.setHeight(getHeight());
        int columnsUsed = 0;
        int cellsUsed = 0;
        double x = band.frozen() ? 0 : -scrolled;
        double stretch = Math.max(1, Math.min(1.5, getWidth() / Math.max(1, band.width())));
        for (ColumnGroup.Column<T> column : band.columns()) {
            double width = Math.floor(column.width() * stretch);
            if (x + width > 0 && x < getWidth()) {
                Button header = pooled(headers, columnsUsed++, ColumnGroupPane::header);
                header.setText(column.title());
                header.setAlignment(column.numeric() ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
                header.setOnAction(event -> column.onSort().run());
                header.resizeRelocate(x, top - VirtualGrid.ROW_HEIGHT, width, VirtualGrid.ROW_HEIGHT);
                for (int row = 0; row < rows.size(); row++) {
                    CellNode cell = pooled(cells, cellsUsed++, CellNode::new);
                    cell.show(rows.get(row).map(column.cell()).orElse(GridCell.of("")), column.numeric());
                    cell.resizeRelocate(x, top + row * VirtualGrid.ROW_HEIGHT, width, VirtualGrid.ROW_HEIGHT);
                }
            }
            x += width;
        }
        headers.stream().skip(columnsUsed).forEach(unused -> unused.setVisible(false));
        cells.stream().skip(cellsUsed).forEach(unused -> unused.setVisible(false));
    }

    /** The whole text of the cell at a point. */
    String textAt(double x, double y) {
        return cells.stream()
                .filter(cell -> cell.isVisible() && cell.getBoundsInParent().contains(x, y))
                .flatMap(cell -> cell.getChildren().stream())
                .map(part -> ((Label) part).getText())
                .collect(joining());
    }

    private static Button header() {
        Button header = Controls.button("", () -> {}, "sorter");
        header.setManaged(false);
        header.setFocusTraversable(false);
        return header;
    }

    private <N extends Node> N pooled(List<N> pool, int index, Supplier<N> create) {
        if (index == pool.size()) {
            N node = create.get();
            pool.add(node);
            getChildren().add(node);
            node.applyCss();
        }
        pool.get(index).setVisible(true);
        return pool.get(index);
    }
}
