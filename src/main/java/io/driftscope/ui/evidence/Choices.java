package io.driftscope.ui.evidence;

import io.driftscope.ui.kit.Controls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;

/** Names to tick, in lines that scroll once there are many. */
final class Choices {
    private static final double MAX_HEIGHT = 98;

    private final Map<String, CheckBox> boxes = new LinkedHashMap<>();
    private final FlowPane lines = new FlowPane(12, 6);
    private final ScrollPane scroll = new ScrollPane(lines);

    Choices() {
        scroll.setFitToWidth(true);
        scroll.setMinHeight(Region.USE_PREF_SIZE);
        lines.heightProperty()
                .subscribe(height -> Platform.runLater(
                        () -> scroll.setPrefViewportHeight(Math.min(MAX_HEIGHT, height.doubleValue()))));
    }

    Node node() {
        return scroll;
    }

    /** A name that is there already stays as the user left it. The hint may be empty. */
    void offer(String name, boolean ticked, String hint, Runnable onChange) {
        if (boxes.containsKey(name)) {
            return;
        }
        CheckBox box = new CheckBox(name);
        box.setMnemonicParsing(false);
        box.setSelected(ticked);
        box.setOnAction(event -> onChange.run());
        if (!hint.isEmpty()) {
            Controls.explain(box, hint);
        }
        boxes.put(name, box);
        lines.getChildren().add(box);
    }

    void tickAll(boolean ticked) {
        boxes.values().forEach(box -> box.setSelected(ticked));
    }

    List<String> names(boolean ticked) {
        return boxes.entrySet().stream()
                .filter(box -> box.getValue().isSelected() == ticked)
                .map(Map.Entry::getKey)
                .toList();
    }
}
