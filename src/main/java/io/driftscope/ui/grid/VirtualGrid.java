package io.driftscope.ui.grid;

import static java.util.stream.Collectors.joining;

import io.driftscope.ui.kit.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/**
 * A grid that has nodes only for the cells in sight. JavaFX's own table cannot freeze columns or scroll two halves as
 * one, and slows down with millions of rows or hundreds of columns.
 */
public final class VirtualGrid<T> extends Region {
    static final double ROW_HEIGHT = 26;

    private static final double TITLE_HEIGHT = 20;
    private static final double BAR = 9;
    private static final double GAP = 10;
    private static final double MAX_FROZEN_SHARE = 0.45;

    private final ScrollBar down = new ScrollBar();
    private final ScrollBar across = new ScrollBar();
    private final Region cursor = Controls.styled(new Region(), "grid-cursor");
    private final List<ColumnGroupPane<T>> panes = new ArrayList<>();
    private final LongProperty selected = new SimpleLongProperty(-1);
    private final Tooltip wholeText = Controls.tooltip("");
    private Optional<Pages<T>> rows = Optional.empty();
    private Consumer<T> onOpen = row -> {};
    private double top;

    public VirtualGrid() {
        getStyleClass().add("virtual-grid");
        setFocusTraversable(true);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        down.setOrientation(Orientation.VERTICAL);
        cursor.setMouseTransparent(true);
        Stream.of(down.valueProperty(), across.valueProperty(), selected)
                .forEach(state -> state.subscribe(this::requestLayout));
        Stream.of(down.valueProperty(), selected).forEach(place -> place.subscribe(() -> rows.ifPresent(Pages::retry)));
        selected.subscribe(this::describe);
        setOnScroll(scroll -> {
            move(down, -scroll.getDeltaY() / ROW_HEIGHT * 2);
            move(across, -scroll.getDeltaX() * 2);
        });
        setOnMousePressed(press -> {
            // Or the tabs around the grid would take the focus, and the arrow keys with it.
            press.consume();
            requestFocus();
            if (press.getY() >= top) {
                select(first() + (long) ((press.getY() - top) / ROW_HEIGHT));
                if (press.getClickCount() == 2) {
                    selectedRow().ifPresent(onOpen);
                }
            }
        });
        setOnMouseMoved(this::offerWholeText);
        setOnKeyPressed(this::keyPressed);
    }

    public void show(Pages<T> pages, List<ColumnGroup<T>> bands) {
        if (!rows.equals(Optional.of(pages))) {
            rows = Optional.of(pages);
            pages.onArrival(this::requestLayout);
            down.setValue(0);
            selected.set(-1);
        }
        panes.clear();
        bands.forEach(band -> panes.add(new ColumnGroupPane<>(band)));
        top = ROW_HEIGHT + (bands.stream().allMatch(band -> band.title().isEmpty()) ? 0 : TITLE_HEIGHT);
        getChildren().setAll(panes);
        getChildren().addAll(cursor, down, across);
    }

    public void onOpen(Consumer<T> action) {
        onOpen = action;
    }

    /** Negative while there is none. */
    public long selected() {
        return selected.get();
    }

    public Optional<T> selectedRow() {
        return rows.flatMap(pages -> pages.at(selected.get()));
    }

    public void select(long row) {
        selected.set(Math.min(size() - 1, Math.max(0, row)));
        down.setValue((double)
                Math.max(0, Math.max(selected.get() - rowsInSight() + 1, Math.min(first(), selected.get()))));
    }

    /** Scrolls to a column of the groups that scroll. */
    public void reveal(int column) {
        panes.stream().filter(pane -> !pane.band().frozen()).findFirst().ifPresent(pane -> {
            List<ColumnGroup.Column<T>> columns = pane.band().columns();
            double start = columns.stream()
                    .limit(column)
                    .mapToDouble(ColumnGroup.Column::width)
                    .sum();
            double wanted = Math.min(
                    start,
                    Math.max(across.getValue(), start + columns.get(column).width() - pane.getWidth()));
            move(across, wanted - across.getValue());
        });
    }

    private void keyPressed(KeyEvent key) {
        switch (key.getCode()) {
            case UP -> select(selected.get() - 1);
            case DOWN -> select(selected.get() + 1);
            case PAGE_UP -> select(selected.get() - rowsInSight());
            case PAGE_DOWN -> select(selected.get() + rowsInSight());
            case HOME -> select(0);
            case END -> select(Long.MAX_VALUE);
            case LEFT -> move(across, -120);
            case RIGHT -> move(across, 120);
            case ENTER -> selectedRow().ifPresent(onOpen);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void offerWholeText(MouseEvent mouse) {
        String text = panes.stream()
                .map(pane -> pane.textAt(mouse.getX() - pane.getLayoutX(), mouse.getY()))
                .collect(joining());
        wholeText.setText(text);
        if (text.length() > 24) {
            Tooltip.install(this, wholeText);
        } else {
            Tooltip.uninstall(this, wholeText);
        }
    }

    private void describe() {
        selectedRow()
                .ifPresent(row -> setAccessibleText(panes.stream()
                        .flatMap(pane -> pane.band().columns().stream().limit(20))
                        .map(column ->
                                column.title() + " " + column.cell().apply(row).text())
                        .collect(joining(", "))));
    }

    private static void move(ScrollBar bar, double distance) {
        bar.setValue(Math.max(0, Math.min(bar.getMax(), bar.getValue() + distance)));
    }

    private long size() {
        return rows.map(Pages::size).orElse(0L);
    }

    private long first() {
        return Math.round(down.getValue());
    }

    private long rowsInSight() {
        return Math.max(1, (long) ((getHeight() - top - BAR) / ROW_HEIGHT));
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth() - BAR;
        double height = getHeight() - BAR;
        List<ColumnGroup<T>> scrolling = panes.stream()
                .map(ColumnGroupPane::band)
                .filter(band -> !band.frozen())
                .toList();
        double frozen = Math.min(
                width * MAX_FROZEN_SHARE,
                panes.stream()
                        .map(ColumnGroupPane::band)
                        .filter(ColumnGroup::frozen)
                        .mapToDouble(ColumnGroup::width)
                        .sum());
        double share = Math.floor((width - frozen - GAP * (scrolling.size() - 1)) / Math.max(1, scrolling.size()));
        fit(down, (double) size(), (double) rowsInSight());
        fit(across, scrolling.stream().mapToDouble(ColumnGroup::width).max().orElse(0), share);
        down.resizeRelocate(width, top, BAR, height - top);
        across.resizeRelocate(frozen, height, width - frozen, BAR);

        List<Optional<T>> inSight = LongStream.range(first(), Math.min(size(), first() + rowsInSight() + 1))
                .mapToObj(index -> rows.flatMap(pages -> pages.at(index)))
                .toList();
        double x = 0;
        for (ColumnGroupPane<T> pane : panes) {
            pane.resizeRelocate(x, 0, pane.band().frozen() ? frozen : share, height);
            pane.draw(Math.rint(across.getValue()), top, inSight);
            x += pane.band().frozen() ? frozen : share + GAP;
        }
        long place = selected.get() - first();
        cursor.setVisible(place >= 0 && place < rowsInSight());
        cursor.resizeRelocate(0, top + place * ROW_HEIGHT, width, ROW_HEIGHT);
    }

    private static void fit(ScrollBar bar, double whole, double inSight) {
        double max = Math.max(0, whole - inSight);
        bar.setMax(max);
        bar.setVisibleAmount(whole == 0 ? 0 : max * inSight / whole);
        bar.setBlockIncrement(inSight);
        bar.setValue(Math.min(bar.getValue(), max));
        bar.setVisible(max > 0);
    }
}
