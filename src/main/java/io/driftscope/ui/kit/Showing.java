package io.driftscope.ui.kit;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.Window;

/** Lets a short-lived view listen to a long-lived value without being kept alive by it. */
public final class Showing {
    private Showing() {}

    /** Whether the node is in a window that is on screen. */
    public static ObservableValue<Boolean> of(Node node) {
        return node.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(Window::showingProperty)
                .orElse(false);
    }
}
