package io.driftscope.ui.inquiry;

import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Notices;
import io.driftscope.ui.kit.Tasks;
import io.driftscope.workspace.State;
import io.driftscope.workspace.StateStore;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The remembered state: changed at once on screen, and saved in the background. */
public final class Memory {
    private final StateStore store;
    private final Tasks tasks;
    private final Notices notices;
    private final ObjectProperty<State> state;
    private boolean failureReported;

    public Memory(StateStore store, State loaded, Tasks tasks, Notices notices) {
        this.store = store;
        this.tasks = tasks;
        this.notices = notices;
        this.state = new SimpleObjectProperty<>(loaded);
    }

    public ObservableValue<State> state() {
        return state;
    }

    public State now() {
        return state.get();
    }

    public void change(UnaryOperator<State> change) {
        state.set(change.apply(state.get()));
        tasks.inOrder(() -> store.update(change), this::reportOnce);
    }

    private void reportOnce(UserException failure) {
        if (!failureReported) {
            failureReported = true;
            notices.report(failure);
        }
    }
}
