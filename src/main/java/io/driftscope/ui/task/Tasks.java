package io.driftscope.ui.task;

import io.driftscope.task.UserException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The one way off the FX thread and back. Tests give it executors that run at once. */
public final class Tasks {
    private final Executor background;
    private final Executor inOrder;
    private final Executor foreground;
    private final ObservableList<LatestTask<?>> running = FXCollections.observableArrayList();

    /** Work given to {@code inOrder} must run one piece at a time, as saves depend on their order. */
    public Tasks(Executor background, Executor inOrder, Executor foreground) {
        this.background = background;
        this.inOrder = inOrder;
        this.foreground = foreground;
    }

    public <T> LatestTask<T> latestTask() {
        return new LatestTask<>(this, unused -> {});
    }

    /** A task whose results hold resources. One that arrives too late to be wanted goes to {@code discard}. */
    public <T> LatestTask<T> latestTask(Consumer<T> discard) {
        return new LatestTask<>(this, discard);
    }

    /** Work that nothing waits for, and that must not be cancelled. */
    public void inOrder(Runnable work, Consumer<UserException> onFailure) {
        inOrder.execute(() -> {
            try {
                work.run();
            } catch (RuntimeException failure) {
                foreground.execute(() -> onFailure.accept(UserException.of(failure)));
            }
        });
    }

    /** Oldest first. */
    public ObservableList<LatestTask<?>> running() {
        return running;
    }

    public void cancelAll() {
        List.copyOf(running).forEach(LatestTask::cancel);
    }

    public void background(Runnable work) {
        background.execute(work);
    }

    public void foreground(Runnable update) {
        foreground.execute(update);
    }

    private Consumer<Throwable> witness = failure -> {};

    /** Who is told, off the FX thread, of any work that fails. Set it before the first work starts. */
    public void tellOfFailures(Consumer<Throwable> other) {
        this.witness = other;
    }

    void failed(Throwable failure) {
        witness.accept(failure);
    }
}
