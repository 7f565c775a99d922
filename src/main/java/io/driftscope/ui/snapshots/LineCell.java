package io.driftscope.ui.snapshots;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import org.jspecify.annotations.Nullable;

/** A line of the list. It is drawn anew only when its look changes, as styling a whole list takes longer than a frame. */
final class LineCell extends ListCell<Line> {
    private final LineRenderer renderer;
    private List<Object> drawn = List.of();

    LineCell(LineRenderer renderer) {
        this.renderer = renderer;
        // As wide as its list and no wider, so that long text is cut instead of scrolled.
        setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Line line, boolean empty) {
        super.updateItem(line, empty);
        redraw();
    }

    void redraw() {
        Line line = isEmpty() ? null : getItem();
        List<Object> look = line == null ? List.of() : renderer.look(line);
        if (!look.equals(drawn)) {
            drawn = look;
            Node graphic = line == null ? null : renderer.render(line);
            setGraphic(graphic);
            setAccessibleText(graphic == null ? null : graphic.getAccessibleText());
        }
    }
}
