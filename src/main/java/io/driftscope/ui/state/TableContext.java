package io.driftscope.ui.state;

import io.driftscope.task.Progress;
import io.driftscope.ui.desktop.Copier;
import io.driftscope.ui.kit.Actions;
import io.driftscope.ui.kit.Notices;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.Tasks;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;

/** What belongs to one open table. Its view models work with this, and reach the window's services through it. */
public final class TableContext {
    private final Context window;
    private final Tasks tasks;
    private final CurrentAnalysis analysis;
    private final LiveSettings settings;
    private final GuiltyRunLabels guiltyRuns;
    private final ObjectProperty<Optional<FirstLook>> firstLook = new SimpleObjectProperty<>(Optional.empty());
    private final Actions actions = new Actions();
    private final BooleanProperty open = new SimpleBooleanProperty(true);
    private final BooleanProperty stale = new SimpleBooleanProperty();

    public TableContext(Context window) {
        this.window = window;
        this.tasks = window.tasks().newGroup();
        this.analysis = new CurrentAnalysis(tasks, window.clock());
        this.guiltyRuns = new GuiltyRunLabels(analysis);
        this.settings = window.settings().onlyWhile(open);
        analysis.answer().withPriority(Progress.Priority.HIGH);
        actions.fallBackOn(window.actions());
    }

    public CurrentAnalysis analysis() {
        return analysis;
    }

    public GuiltyRunLabels guiltyRuns() {
        return guiltyRuns;
    }

    /** Present from when a table is opened without a comparison until its last week has been searched for findings. */
    public ObjectProperty<Optional<FirstLook>> firstLook() {
        return firstLook;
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

    /** The work that {@link #cancelWork} would cancel, oldest first. */
    public ObservableList<LatestTask<?>> runningWork() {
        return tasks.running().filtered(task -> task.belongsTo(tasks) || task.belongsTo(window.tasks()));
    }

    /** A view follows a value of the window's only while this is true, or the window would keep the view alive. */
    public ObservableValue<Boolean> isOpen() {
        return open;
    }

    /** Stops this table's work and closes its session. The window and its other tables are not affected. */
    public void close() {
        Optional<Subject> last = analysis.current();
        tasks.cancelAll();
        analysis.begin(Optional.empty());
        open.set(false);
        last.ifPresent(subject -> tasks.background(subject.session()::close));
    }

    public Context window() {
        return window;
    }

    public LiveSettings settings() {
        return settings;
    }

    public Notices notices() {
        return window.notices();
    }

    public Copier copier() {
        return window.copier();
    }

    public Actions actions() {
        return actions;
    }
}
