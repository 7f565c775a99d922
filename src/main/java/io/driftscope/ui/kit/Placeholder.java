package io.driftscope.ui.kit;

import io.driftscope.task.UserException;
import io.driftscope.ui.task.LatestTask;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shown in place of a result: empty, loading or failed. */
public final class Placeholder {
    private Placeholder() {}

    public static VBox of(Ikon icon, String title, String detail, Node... actions) {
        VBox box = new VBox(new FontIcon(icon), Controls.paragraph(title, "placeholder-title"));
        box.getStyleClass().add("placeholder-box");
        if (!detail.isEmpty()) {
            box.getChildren().add(Controls.paragraph(detail, "muted"));
        }
        if (actions.length > 0) {
            box.getChildren().add(Controls.styled(new HBox(actions), "actions"));
        }
        return box;
    }

    public static VBox failed(UserException failure, Runnable retry) {
        return Controls.styled(
                of(Feather.ALERT_CIRCLE, failure.problem(), failure.advice(), Controls.button("Try again", retry)),
                "failed");
    }

    public static VBox loading(LatestTask<?> latestTask) {
        ProgressBar bar = Controls.styled(new ProgressBar(), "small");
        bar.setPrefWidth(220);
        Label stage = Controls.label("", "muted");
        VBox box =
                Controls.styled(new VBox(stage, bar, Controls.button("Cancel", latestTask::cancel)), "placeholder-box");
        stage.textProperty().bind(latestTask.stage());
        bar.progressProperty().bind(latestTask.fraction());
        return box;
    }
}
