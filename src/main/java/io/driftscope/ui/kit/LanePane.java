package io.driftscope.ui.kit;

import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Shows a lane's content once it has any, and otherwise why it has none. */
public final class LanePane extends StackPane {
    /** Most answers come sooner, and a spinner that flashes by is worse than none. */
    private static final Duration PATIENCE = Duration.millis(250);

    private final Lane<?> lane;
    private final Node content;
    private final PauseTransition wait = new PauseTransition(PATIENCE);
    private Node idle = new Region();

    public LanePane(Lane<?> lane, Node content) {
        this.lane = lane;
        this.content = content;
        setMinSize(0, 0);
        getChildren().add(content);
        wait.setOnFinished(event -> cover(Placeholder.loading(lane)));
        lane.value().subscribe(this::update);
        lane.phase().subscribe(phase -> update());
    }

    public LanePane whenIdle(Node placeholder) {
        idle = placeholder;
        update();
        return this;
    }

    private void update() {
        wait.stop();
        getChildren().retainAll(List.of(content));
        content.setVisible(lane.result().isPresent());
        if (content.isVisible()) {
            return;
        }
        switch (lane.phase().getValue()) {
            case RUNNING -> wait.playFromStart();
            case FAILED ->
                lane.failure().getValue().ifPresent(failure -> cover(Placeholder.failed(failure, lane::retry)));
            case CANCELLED ->
                cover(Placeholder.of(Feather.SLASH, "Cancelled", "", Controls.button("Try again", lane::retry)));
            case IDLE, DONE -> cover(idle);
        }
    }

    private void cover(Node placeholder) {
        getChildren().add(placeholder);
    }
}
