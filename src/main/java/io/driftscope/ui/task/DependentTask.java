package io.driftscope.ui.task;

import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.task.Progress;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** Work that follows the answer: it starts once that is whole and its view is in sight, and ends with the subject. */
public final class DependentTask<T> {
    /** Runs off the FX thread. */
    public interface Work<T> {
        T run(Subject subject, Progress progress, Consumer<T> soFar);
    }

    private final CurrentAnalysis analysis;
    private final LatestTask<T> latestTask;
    private final String stage;
    private final Work<T> work;
    private final BooleanProperty wanted = new SimpleBooleanProperty(true);
    private boolean needsAnswer = true;
    private Optional<Object> lastInput = Optional.empty();

    /** The result is kept for as long as {@code input} finds the same in each new subject. */
    public DependentTask(
            CurrentAnalysis analysis,
            LatestTask<T> latestTask,
            String stage,
            Function<Subject, Object> input,
            Work<T> work) {
        this(analysis, Optional.empty(), latestTask, stage, input, work);
    }

    /** For work that must not start until it is wanted. */
    public DependentTask(
            CurrentAnalysis analysis,
            ObservableValue<Boolean> when,
            LatestTask<T> latestTask,
            String stage,
            Function<Subject, Object> input,
            Work<T> work) {
        this(analysis, Optional.of(when), latestTask, stage, input, work);
    }

    private DependentTask(
            CurrentAnalysis analysis,
            Optional<ObservableValue<Boolean>> when,
            LatestTask<T> latestTask,
            String stage,
            Function<Subject, Object> input,
            Work<T> work) {
        when.ifPresent(wanted::bind);
        this.analysis = analysis;
        this.latestTask = latestTask;
        this.stage = stage;
        this.work = work;
        analysis.subject().subscribe(subject -> {
            Optional<Object> next = subject.map(input);
            if (!next.equals(lastInput)) {
                lastInput = next;
                restart();
            }
        });
        analysis.answer().phase().subscribe(phase -> startIfDue());
        wanted.subscribe(isWanted -> {
            if (!isWanted && latestTask.is(LatestTask.Phase.RUNNING)) {
                latestTask.clear();
            }
            startIfDue();
        });
    }

    /** For work that does not need the answer, and only waits so as not to hold it up. */
    public DependentTask<T> despiteFailure() {
        needsAnswer = false;
        return this;
    }

    public LatestTask<T> latestTask() {
        return latestTask;
    }

    public BooleanProperty wanted() {
        return wanted;
    }

    public void restart() {
        latestTask.clear();
        startIfDue();
    }

    private void startIfDue() {
        LatestTask<MetricDiff> answer = analysis.answer();
        boolean due = answer.is(LatestTask.Phase.DONE) || (!needsAnswer && answer.is(LatestTask.Phase.FAILED));
        if (wanted.get() && latestTask.is(LatestTask.Phase.IDLE) && due) {
            analysis.current()
                    .ifPresent(subject ->
                            latestTask.start(stage, (progress, soFar) -> work.run(subject, progress, soFar)));
        }
    }
}
