package io.driftscope.ui.task;

import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;

/**
 * Work whose result depends on an input that can change. The input is read on the FX thread and handed to the work,
 * which must read nothing else that changes. A different input discards the result and starts the work again.
 *
 * <p>Set the conditions, then call {@link #watch}.
 */
public final class DependentTask<I, T> {
    /** Runs off the FX thread. */
    public interface Work<I, T> {
        T run(I input, Progress progress, Consumer<T> soFar);
    }

    private final LatestTask<T> task;
    private final String stage;
    private final Supplier<Optional<I>> input;
    private final Work<I, T> work;
    private final List<ObservableValue<?>> sources = new ArrayList<>();
    private BooleanSupplier isWanted = () -> true;
    private BooleanSupplier isDue = () -> true;
    private Runnable onNewInput = () -> {};
    private Optional<I> lastInput = Optional.empty();

    /** @param input is compared with {@code equals}; while it is empty, there is no work and no result */
    public DependentTask(Tasks tasks, String stage, Supplier<Optional<I>> input, Work<I, T> work) {
        this.task = tasks.latestTask();
        this.stage = stage;
        this.input = input;
        this.work = work;
    }

    public DependentTask<I, T> withPriority(Progress.Priority priority) {
        task.withPriority(priority);
        return this;
    }

    /** Running work is dropped when it is no longer wanted. A finished result is kept. */
    public DependentTask<I, T> onlyWhile(ObservableValue<Boolean> wanted) {
        sources.add(wanted);
        isWanted = wanted::getValue;
        return this;
    }

    /** Starts only once the other task has succeeded. */
    public DependentTask<I, T> afterSuccessOf(LatestTask<?> other) {
        sources.add(other.phase());
        isDue = () -> other.is(LatestTask.Phase.DONE);
        return this;
    }

    /** Starts once the other task has succeeded or failed: for work that waits only so as not to delay it. */
    public DependentTask<I, T> after(LatestTask<?> other) {
        sources.add(other.phase());
        isDue = () -> other.is(LatestTask.Phase.DONE) || other.is(LatestTask.Phase.FAILED);
        return this;
    }

    /** For discarding whatever else belonged to the old input. */
    public DependentTask<I, T> onNewInput(Runnable action) {
        onNewInput = action;
        return this;
    }

    /** Reads the input now, and again whenever one of these changes. */
    public LatestTask<T> watch(ObservableValue<?>... inputs) {
        sources.addAll(List.of(inputs));
        for (ObservableValue<?> source : sources) {
            // JavaFX reports a change only if the value was read since the last one.
            source.getValue();
            source.subscribe(() -> {
                source.getValue();
                update();
            });
        }
        update();
        return task;
    }

    private void update() {
        Optional<I> next = input.get();
        if (!next.equals(lastInput)) {
            lastInput = next;
            onNewInput.run();
            task.clear();
        } else if (!isWanted.getAsBoolean() && task.is(LatestTask.Phase.RUNNING)) {
            task.clear();
        }
        if (task.is(LatestTask.Phase.IDLE) && isWanted.getAsBoolean() && isDue.getAsBoolean()) {
            lastInput.ifPresent(given -> task.start(stage, (progress, soFar) -> work.run(given, progress, soFar)));
        }
    }
}
