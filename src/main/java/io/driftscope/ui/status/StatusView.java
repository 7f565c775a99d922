package io.driftscope.ui.status;

import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.task.LatestTask;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/** The bar at the foot of the window. */
public final class StatusView {
    private final Parent root;
    private final ObservableValue<Optional<LatestTask<?>>> running;
    private final PauseTransition patience = new PauseTransition(Duration.millis(300));

    @FXML
    private Label cost;

    @FXML
    private HBox work;

    @FXML
    private ProgressBar bar;

    @FXML
    private Label stage;

    @FXML
    private Hyperlink cancel;

    @FXML
    private Label freshness;

    @FXML
    private Hyperlink newCommits;

    public StatusView(StatusViewModel model) {
        this.root = Fxml.load(this);
        this.running = model.running();
        cost.textProperty().bind(model.cost());
        freshness.textProperty().bind(model.freshness());
        newCommits.setOnAction(event -> model.refresh());
        model.isStale().subscribe(stale -> Controls.show(newCommits, stale));
        cancel.setOnAction(event -> model.cancel());
        patience.setOnFinished(event -> work.setVisible(true));
        running.subscribe(latestTask -> latestTask.ifPresentOrElse(this::showProgressOf, this::rest));
    }

    private void showProgressOf(LatestTask<?> latestTask) {
        stage.textProperty().bind(latestTask.stage());
        bar.progressProperty().bind(latestTask.fraction());
        patience.play();
    }

    private void rest() {
        patience.stop();
        work.setVisible(false);
        // An indeterminate bar animates even when hidden.
        bar.progressProperty().unbind();
        bar.setProgress(0);
    }

    public Parent root() {
        return root;
    }
}
