package io.driftscope.ui.shell;

import io.driftscope.ui.kit.Action;
import io.driftscope.ui.kit.Actions;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.status.StatusView;
import io.driftscope.ui.status.StatusViewModel;
import io.driftscope.ui.task.TaskPane;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One table's part of the window: its snapshots and its workbench, or what stands in for them until it is open. */
public final class TablePane extends VBox {
    private final ShellViewModel model;
    private final Node snapshots;
    private final Node status;
    private final TableWatch watch;

    public TablePane(ShellViewModel model, Node snapshots, Node workbench, TableWatch watch) {
        this.model = model;
        this.snapshots = snapshots;
        this.watch = watch;
        this.status = new StatusView(new StatusViewModel(context(), model.loadedAt(), model::refresh)).root();
        Actions actions = context().actions();
        Node welcome = Placeholder.of(
                Feather.DATABASE,
                "Open a table to begin",
                "Pick one from a catalog, open a folder, or drop a table's folder or metadata file here.",
                Controls.button("Open a folder…", () -> actions.run(Action.OPEN_FOLDER), "accent"),
                Controls.button("Show the demo", model::openDemo));
        HBox table = new HBox(snapshots, Controls.growing(workbench));
        StackPane tableOnceOpen = new StackPane();
        // Styling a table's views takes as long as all the rest, and the window need not wait for it.
        model.opening().value().subscribe(arrival -> {
            if (arrival.isPresent() && tableOnceOpen.getChildren().isEmpty()) {
                tableOnceOpen.getChildren().add(table);
            }
        });
        getChildren()
                .addAll(
                        Controls.growing(new TaskPane(model.opening(), tableOnceOpen).whenIdle(welcome)),
                        resumeFailure());

        CurrentAnalysis analysis = context().analysis();
        BooleanSupplier hasTable = () -> analysis.current().isPresent();
        actions.add(Action.FOCUS_SNAPSHOTS, hasTable, this::focusSnapshots);
        actions.add(Action.BACK, analysis.isAtStart().not()::get, analysis::back);
        actions.add(Action.FORWARD, analysis.isAtEnd().not()::get, analysis::forward);
        actions.add(Action.REFRESH, model::refresh);
        actions.add(Action.SAVE_TERMS, hasTable, model::saveTerms);
        actions.add(Action.OPEN_DEMO, model::openDemo);
    }

    public ShellViewModel model() {
        return model;
    }

    public TableContext context() {
        return model.context();
    }

    public void lookForNewCommits() {
        watch.look();
    }

    /** The status bar, which the window shows while this table is in front. */
    Node status() {
        return status;
    }

    void focusSnapshots() {
        Optional.ofNullable(snapshots.lookup(".list-view")).ifPresent(Node::requestFocus);
    }

    private Node resumeFailure() {
        VBox box = Controls.callout(
                "warning",
                "Your last comparison could not be opened",
                "It is still saved, so you can try again later. If you open the latest change, that replaces it.");
        box.getChildren().add(Controls.button("Open the table's latest change", model::openLatest, "link"));
        VBox.setMargin(box, new Insets(16));
        box.visibleProperty().bind(model.resumeFailed());
        box.managedProperty().bind(box.visibleProperty());
        return box;
    }
}
