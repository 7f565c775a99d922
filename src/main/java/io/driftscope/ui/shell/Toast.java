package io.driftscope.ui.shell;

import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Notices;
import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The latest notice, above the status bar. */
final class Toast extends HBox {
    Toast(Notices notices) {
        Label text = Controls.paragraph("");
        PauseTransition fade = new PauseTransition(Duration.seconds(2.5));
        fade.setOnFinished(event -> notices.dismiss());
        getStyleClass().addAll("toast", "row");
        getChildren().addAll(text, Controls.iconButton(Feather.X, "Dismiss", notices::dismiss));
        text.setMaxWidth(680);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        notices.latest().subscribe(latest -> {
            fade.stop();
            setVisible(latest.isPresent());
            latest.ifPresent(notice -> {
                text.setText(notice.text());
                Controls.mark(this, "problem", notice.isProblem());
                if (!notice.isProblem()) {
                    fade.play();
                }
            });
        });
    }
}
