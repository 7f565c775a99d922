package io.driftscope.ui.grid;

import io.driftscope.ui.kit.Controls;
import java.util.Set;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A cell on screen. It is used again for whatever scrolls into its place. */
final class CellNode extends HBox {
    private final Label lead = new Label();
    private final Label marked = Controls.label("", "marked");
    private final Label rest = new Label();
    private Set<String> states = Set.of();

    CellNode() {
        getStyleClass().add("grid-cell");
        getChildren().addAll(lead, marked, rest);
        setManaged(false);
        setMouseTransparent(true);
    }

    void show(GridCell cell, boolean numeric) {
        lead.setText(cell.lead());
        marked.setText(cell.marked());
        rest.setText(cell.rest());
        boolean inParts = !cell.marked().isEmpty() || !cell.rest().isEmpty();
        Controls.show(marked, inParts);
        Controls.show(rest, inParts);
        // The end gives way first, as the mark is what matters.
        rest.setPrefWidth(0);
        rest.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(rest, Priority.ALWAYS);
        if (!states.equals(cell.states())) {
            states.forEach(state -> Controls.mark(this, state, false));
            states = cell.states();
            states.forEach(state -> Controls.mark(this, state, true));
        }
        setAlignment(numeric ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
    }
}
