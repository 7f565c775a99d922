package io.driftscope.ui.state;

import io.driftscope.ui.desktop.Copier;
import io.driftscope.ui.kit.Actions;
import io.driftscope.ui.kit.Notices;
import io.driftscope.ui.task.Tasks;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** What belongs to one open table. Its view models work with this, and reach the window's services through it. */
public final class TableContext {
    private final Context window;
    private final Tasks tasks;
    private final CurrentAnalysis analysis;
    private final BooleanProperty stale = new SimpleBooleanProperty();

    public TableContext(Context window) {
        this.window = window;
        this.tasks = window.tasks().newGroup();
        this.analysis = new CurrentAnalysis(tasks, window.clock());
    }

    public CurrentAnalysis analysis() {
        return analysis;
    }

    /** This table's work alone. */
    public Tasks tasks() {
        return tasks;
    }

    /** Turns true when the table has commits that are not loaded yet, which changes a result's flags. */
    public BooleanProperty stale() {
        return stale;
    }

    /** What Esc does: cancels this table's work and the window's own, but no other table's. */
    public void cancelWork() {
        tasks.cancelAll();
        window.tasks().cancelAll();
    }

    public Context window() {
        return window;
    }

    public LiveSettings settings() {
        return window.settings();
    }

    public Notices notices() {
        return window.notices();
    }

    public Copier copier() {
        return window.copier();
    }

    public Actions actions() {
        return window.actions();
    }
}
