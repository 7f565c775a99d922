package io.driftscope.ui.kit;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** A few choices side by side, of which one is selected. */
public final class SegmentedControl {
    private SegmentedControl() {}

    public static <T> HBox of(
            List<T> choices, Function<T, String> title, ObservableValue<T> chosen, Consumer<T> choose) {
        HBox row = Controls.styled(new HBox(), "segments");
        row.setMinWidth(Region.USE_PREF_SIZE);
        row.setMaxHeight(Region.USE_PREF_SIZE);
        for (T choice : choices) {
            Button button =
                    Controls.growing(Controls.button(title.apply(choice), () -> choose.accept(choice), "segment"));
            button.setMaxWidth(Double.MAX_VALUE);
            chosen.subscribe(now -> Controls.mark(button, "chosen", choice.equals(now)));
            row.getChildren().add(button);
        }
        return row;
    }
}
