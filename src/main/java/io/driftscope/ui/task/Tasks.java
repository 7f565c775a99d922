package io.driftscope.ui.task;

import io.driftscope.task.UserException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The one way off the FX thread and back. Tests give it executors that run at once. */
public final class Tasks {
    private final Executor background;
    private final Executor inOrder;
    private final Executor foreground;
    private final ObservableList<LatestTask<?>> running;
    private final Consumer<Throwable> onFailure;

    /** Work given to {@code inOrder} must run one piece at a time, as saves depend on their order. */
    public Tasks(Executor background, Executor inOrder, Executor foreground) {
        this(background, inOrder, foreground, failure -> {});
    }

    /** @param onFailure is told, off the FX thread, of every task that fails */
    public Tasks(Executor background, Executor inOrder, Executor foreground, Consumer<Throwable> onFailure) {
        this(background, inOrder, foreground, onFailure, FXCollections.observableArrayList());
    }

    private Tasks(
            Executor background,
            Executor inOrder,
            Executor foreground,
            Consumer<Throwable> onFailure,
            ObservableList<LatestTask<?>> running) {
        this.background = background;
        this.inOrder = inOrder;
        this.foreground = foreground;
        this.onFailure = onFailure;
        this.running = running;
    }

    /** Tasks on the same threads that are cancelled separately from these. */
    public Tasks newGroup() {
        return new Tasks(background, inOrder, foreground, onFailure, running);
    }

    public <T> LatestTask<T> latestTask() {
        return new LatestTask<>(this, unused -> {});
    }

    /** A task whose results hold resources. One that arrives too late to be wanted goes to {@code discard}. */
    public <T> LatestTask<T> latestTask(Consumer<T> discard) {
        return new LatestTask<>(this, discard);
    }

    /** Work that nothing waits for, and that must not be cancelled. */
    public void inOrder(Runnable work, Consumer<UserException> report) {
        inOrder.execute(() -> {
            try {
                work.run();
            } catch (RuntimeException failure) {
                foreground.execute(() -> report.accept(UserException.of(failure)));
            }
        });
    }

    /** The running tasks of all groups, oldest first. */
    public ObservableList<LatestTask<?>> running() {
        return running;
    }

    /** Cancels the running tasks of this group only. */
    public void cancelAll() {
        running.stream().filter(task -> task.belongsTo(this)).toList().forEach(LatestTask::cancel);
    }

    public void background(Runnable work) {
        background.execute(work);
    }

    public void foreground(Runnable update) {
        foreground.execute(update);
    }

    void failed(Throwable failure) {
        onFailure.accept(failure);
    }
}
