package io.driftscope.ui.rows;

import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.state.RowFocus;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.TaskPane;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Rows tab while an engine answers the questions. */
public final class EngineRowsView extends VBox {
    private final TableContext context;

    public EngineRowsView(TableContext context, ObservableValue<Boolean> shown) {
        this.context = context;
        LatestTask<EngineRowsViewModel.Found> found = new EngineRowsViewModel(context, shown).found();
        VBox page = Controls.styled(new VBox(), "page", "tight");
        found.value()
                .subscribe(result -> result.ifPresent(rows -> page.getChildren()
                        .setAll(
                                head(rows),
                                Controls.growing(GridTable.of(
                                        "engineRows", rows.changes().firstRows(), 3, context.copier())))));
        getChildren().add(Controls.growing(new TaskPane(found, page)));
    }

    /** The engine narrows the rows by their values, and not by their cause. */
    private Node head(EngineRowsViewModel.Found found) {
        HBox head = Controls.row(
                Controls.rigid(found.changes().sentence(), "strong"),
                Controls.label(found.key().isEmpty() ? "No key" : "Key: " + String.join(", ", found.key()), "muted"));
        found.focus()
                .map(RowFocus::conditions)
                .filter(conditions -> !conditions.isEmpty())
                .ifPresent(conditions -> {
                    Button chip = Controls.button(
                            String.join(" and ", conditions),
                            () -> context.analysis().rowFocus().set(Optional.empty()),
                            "choice",
                            "active");
                    chip.setGraphic(new FontIcon(Feather.X));
                    chip.setContentDisplay(ContentDisplay.RIGHT);
                    head.getChildren().add(chip);
                });
        return head;
    }
}
