package io.driftscope.ui.rows;

import io.driftscope.compute.changes.RowColumn;
import io.driftscope.report.Figures;
import io.driftscope.report.RowGrids;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.Transition;
import io.driftscope.task.Plural;
import io.driftscope.ui.kit.Cells;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The changed columns, each with its commonest transitions. A click keeps those rows. */
final class TransitionPicker {
    private static final int TRANSITIONS = 8;

    private final RowsViewModel model;
    private final Flyout flyout = new Flyout();
    private final ListView<RowColumn> columns = Controls.styled(new ListView<>(), "choices");
    private final VBox detail = new VBox(2);

    TransitionPicker(RowsViewModel model) {
        this.model = model;
    }

    void showBelow(Node anchor) {
        ChangeSummary summary = model.found().result().orElseThrow().summary();
        columns.setPrefWidth(220);
        columns.setAccessibleText("Changed columns");
        columns.setCellFactory(view -> Cells.of(column -> Controls.row(
                Controls.label(column.name()),
                Controls.spacer(),
                Controls.rigid(Figures.count(summary.updates(column)), "muted", "fine"))));
        columns.getItems().setAll(summary.changedColumns());
        columns.getSelectionModel().selectedItemProperty().subscribe(column -> {
            if (column != null) {
                showTransitions(column, summary);
            }
        });
        columns.getSelectionModel().selectFirst();
        detail.setPrefWidth(320);
        flyout.with(Controls.styled(new HBox(columns, detail), "panel")).showBelow(anchor);
    }

    private void showTransitions(RowColumn column, ChangeSummary summary) {
        OptionalInt position = OptionalInt.of(column.position());
        VBox transitions = new VBox(2);
        detail.getChildren()
                .setAll(
                        choice("Any change of " + column.name(), summary.updates(column), position, Optional.empty()),
                        transitions);
        if (model.view().get().changed().isPresent()) {
            detail.getChildren()
                    .add(0, choice("All changed rows", summary.total(), OptionalInt.empty(), Optional.empty()));
        }
        model.transitions(column, TRANSITIONS)
                .value()
                .subscribe(found -> found.orElse(List.of())
                        .forEach(transition -> transitions
                                .getChildren()
                                .add(choice(
                                        RowGrids.transition(transition),
                                        transition.rows(),
                                        position,
                                        Optional.of(transition)))));
    }

    private Node choice(String text, long rows, OptionalInt column, Optional<Transition> only) {
        Button button = Controls.button(
                text,
                () -> {
                    flyout.hide();
                    model.view().set(model.view().get().withChanged(column, only));
                },
                "flat",
                "small");
        return Controls.row(button, Controls.spacer(), Controls.rigid(Plural.of(rows, "row"), "muted", "fine"));
    }
}
