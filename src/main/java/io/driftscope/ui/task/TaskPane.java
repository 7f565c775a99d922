package io.driftscope.ui.task;

import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Placeholder;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Shows a task's result once it has any, and otherwise why it has none. */
public final class TaskPane extends StackPane {
    /** Most answers come sooner, and a spinner that flashes by is worse than none. */
    private static final Duration PATIENCE = Duration.millis(250);

    private final LatestTask<?> latestTask;
    private final Node content;
    private final PauseTransition wait = new PauseTransition(PATIENCE);
    private Node idle = new Region();

    public TaskPane(LatestTask<?> latestTask, Node content) {
        this.latestTask = latestTask;
        this.content = content;
        setMinSize(0, 0);
        getChildren().add(content);
        wait.setOnFinished(event -> cover(Placeholder.loading(latestTask)));
        latestTask.value().subscribe(this::update);
        latestTask.phase().subscribe(phase -> update());
    }

    public TaskPane whenIdle(Node placeholder) {
        idle = placeholder;
        update();
        return this;
    }

    private void update() {
        wait.stop();
        getChildren().retainAll(List.of(content));
        content.setVisible(latestTask.result().isPresent());
        if (content.isVisible()) {
            return;
        }
        switch (latestTask.phase().getValue()) {
            case RUNNING -> wait.playFromStart();
            case FAILED ->
                latestTask
                        .failure()
                        .getValue()
                        .ifPresent(failure -> cover(Placeholder.failed(failure, latestTask::retry)));
            case CANCELLED ->
                cover(Placeholder.of(Feather.SLASH, "Cancelled", "", Controls.button("Try again", latestTask::retry)));
            case IDLE, DONE -> cover(idle);
        }
    }

    private void cover(Node placeholder) {
        getChildren().add(placeholder);
    }
}
