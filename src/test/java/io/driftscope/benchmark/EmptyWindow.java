package io.driftscope.benchmark;

import io.driftscope.ui.kit.Theme;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** The yardstick for launching: the theme and the fonts, and one label. */
public final class EmptyWindow {
    private EmptyWindow() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            Theme.loadFonts();
            Theme.useBase(false);
            Scene scene = new Scene(new StackPane(new Label("Empty")), 1440, 900);
            Theme.apply(scene, false);
            Stage stage = new Stage();
            stage.setScene(scene);
            stage.setTitle("Empty window");
            stage.show();
        });
    }
}
