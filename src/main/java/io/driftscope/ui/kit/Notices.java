package io.driftscope.ui.kit;

import io.driftscope.task.UserException;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Short messages about what happened in the background. */
public final class Notices {
    /** A problem stays until it is dismissed; other notices fade. */
    public record Notice(String text, boolean isProblem) {}

    private final ObjectProperty<Optional<Notice>> latest = new SimpleObjectProperty<>(Optional.empty());

    public void say(String text) {
        dismiss();
        latest.set(Optional.of(new Notice(text, false)));
    }

    public void report(UserException failure) {
        latest.set(Optional.of(new Notice(String.valueOf(failure.getMessage()), true)));
    }

    public void dismiss() {
        latest.set(Optional.empty());
    }

    public ObservableValue<Optional<Notice>> latest() {
        return latest;
    }
}
