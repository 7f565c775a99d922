package io.driftscope.ui.inquiry;

import io.driftscope.diff.MetricDiff;
import io.driftscope.task.Progress;
import io.driftscope.ui.kit.Lane;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** Work that follows the answer: it starts once that is whole and its view is in sight, and ends with the subject. */
public final class Sequel<T> {
    /** Runs off the FX thread. */
    public interface Work<T> {
        T run(Subject subject, Progress progress, Consumer<T> soFar);
    }

    private final Inquiry inquiry;
    private final Lane<T> lane;
    private final String stage;
    private final Work<T> work;
    private final BooleanProperty wanted = new SimpleBooleanProperty(true);
    private boolean needsAnswer = true;
    private Optional<Object> lastInput = Optional.empty();

    /** The result is kept for as long as {@code input} finds the same in each new subject. */
    public Sequel(Inquiry inquiry, Lane<T> lane, String stage, Function<Subject, Object> input, Work<T> work) {
        this(inquiry, Optional.empty(), lane, stage, input, work);
    }

    /** For work that must not start until it is wanted. */
    public Sequel(
            Inquiry inquiry,
            ObservableValue<Boolean> when,
            Lane<T> lane,
            String stage,
            Function<Subject, Object> input,
            Work<T> work) {
        this(inquiry, Optional.of(when), lane, stage, input, work);
    }

    private Sequel(
            Inquiry inquiry,
            Optional<ObservableValue<Boolean>> when,
            Lane<T> lane,
            String stage,
            Function<Subject, Object> input,
            Work<T> work) {
        when.ifPresent(wanted::bind);
        this.inquiry = inquiry;
        this.lane = lane;
        this.stage = stage;
        this.work = work;
        inquiry.subject().subscribe(subject -> {
            Optional<Object> next = subject.map(input);
            if (!next.equals(lastInput)) {
                lastInput = next;
                restart();
            }
        });
        inquiry.answer().phase().subscribe(phase -> startIfDue());
        wanted.subscribe(isWanted -> {
            if (!isWanted && lane.is(Lane.Phase.RUNNING)) {
                lane.clear();
            }
            startIfDue();
        });
    }

    /** For work that does not need the answer, and only waits so as not to hold it up. */
    public Sequel<T> despiteFailure() {
        needsAnswer = false;
        return this;
    }

    public Lane<T> lane() {
        return lane;
    }

    public BooleanProperty wanted() {
        return wanted;
    }

    public void restart() {
        lane.clear();
        startIfDue();
    }

    private void startIfDue() {
        Lane<MetricDiff> answer = inquiry.answer();
        boolean due = answer.is(Lane.Phase.DONE) || (!needsAnswer && answer.is(Lane.Phase.FAILED));
        if (wanted.get() && lane.is(Lane.Phase.IDLE) && due) {
            inquiry.current()
                    .ifPresent(subject -> lane.start(stage, (progress, soFar) -> work.run(subject, progress, soFar)));
        }
    }
}
