package io.driftscope.ui.state;

import io.driftscope.settings.Settings;
import io.driftscope.settings.SettingsStore;
import io.driftscope.ui.kit.Notices;
import io.driftscope.ui.task.Tasks;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The settings file as the window last read it. While the file has an error, the last good settings stay in force. */
public final class LiveSettings {
    private final SettingsStore store;
    private final Tasks tasks;
    private final Notices notices;
    private final ObjectProperty<Settings> settings;
    private final ObservableValue<Settings> value;

    /** The error that was last reported, so that each reload does not repeat it. */
    private final StringProperty problem;

    LiveSettings(SettingsStore store, Settings loaded, Tasks tasks, Notices notices) {
        this.store = store;
        this.tasks = tasks;
        this.notices = notices;
        this.settings = new SimpleObjectProperty<>(loaded);
        this.value = settings;
        this.problem = new SimpleStringProperty("");
    }

    private LiveSettings(LiveSettings shared, ObservableValue<Boolean> wanted) {
        this.store = shared.store;
        this.tasks = shared.tasks;
        this.notices = shared.notices;
        this.settings = shared.settings;
        this.value = settings.when(wanted);
        this.problem = shared.problem;
    }

    /** The same settings, whose listeners are let go once they are no longer wanted. */
    LiveSettings onlyWhile(ObservableValue<Boolean> wanted) {
        return new LiveSettings(this, wanted);
    }

    public ObservableValue<Settings> value() {
        return value;
    }

    public Settings now() {
        return value.getValue();
    }

    /** Saves in the background; {@link #value} follows once the file is written. */
    public void change(UnaryOperator<Settings> change) {
        tasks.inOrder(() -> publish(store.update(change)), notices::report);
    }

    /** Picks up what was edited by hand, pulled from git or saved by another part of the program. */
    public void reload() {
        tasks.inOrder(() -> publish(store.load()), failure -> {
            if (!problem.get().equals(failure.problem())) {
                problem.set(failure.problem());
                notices.report(failure);
            }
        });
    }

    private void publish(Settings next) {
        tasks.foreground(() -> {
            problem.set("");
            settings.set(next);
        });
    }
}
