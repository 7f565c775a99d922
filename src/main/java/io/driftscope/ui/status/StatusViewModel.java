package io.driftscope.ui.status;

import io.driftscope.report.Figures;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
import java.time.Instant;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;

/** What is running, what the answer cost, and how fresh the metadata is. */
public final class StatusViewModel {
    private final TableContext context;
    private final Runnable refresh;
    private final ObservableValue<Optional<Instant>> loadedAt;

    public StatusViewModel(TableContext context, ObservableValue<Optional<Instant>> loadedAt, Runnable refresh) {
        this.refresh = refresh;
        this.context = context;
        this.loadedAt = loadedAt;
    }

    /** The oldest running work, which the rest is likely waiting for. */
    ObservableValue<Optional<LatestTask<?>>> running() {
        ObservableList<LatestTask<?>> running = context.runningWork();
        return Bindings.createObjectBinding(() -> running.stream().findFirst(), running);
    }

    ObservableValue<String> cost() {
        return context.analysis()
                .answer()
                .value()
                .map(answer -> answer.map(diff -> Figures.cost(diff.cost())).orElse(""));
    }

    ObservableValue<String> freshness() {
        return Bindings.createStringBinding(
                () -> context.analysis()
                        .current()
                        .flatMap(subject -> loadedAt.getValue()
                                .map(time ->
                                        "Metadata loaded " + subject.moments().clock(time)))
                        .orElse(""),
                loadedAt,
                context.analysis().subject());
    }

    ObservableValue<Boolean> isStale() {
        return context.stale();
    }

    void refresh() {
        refresh.run();
    }

    void cancel() {
        context.cancelWork();
    }
}
