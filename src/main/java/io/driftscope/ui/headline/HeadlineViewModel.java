package io.driftscope.ui.headline;

import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.explain.Explanation;
import io.driftscope.report.Headline;
import io.driftscope.report.explain.Answer;
import io.driftscope.ui.desktop.Copier;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.TableContext;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;

/** The answer in brief. */
public final class HeadlineViewModel {
    /** @param metrics the labels of all metrics, of which the headline has the one at {@code shown} */
    record Summary(Headline headline, Answer answer, List<String> metrics, int shown) {}

    private final CurrentAnalysis analysis;
    private final Copier copier;
    private final ObservableValue<Optional<Summary>> summary;

    public HeadlineViewModel(TableContext context, ObservableValue<Optional<Explanation>> explanation) {
        this.copier = context.copier();
        this.analysis = context.analysis();
        this.summary = Bindings.createObjectBinding(
                () -> analysis.answer()
                        .result()
                        .flatMap(diff -> analysis.current()
                                .map(subject -> summarise(diff, subject.metric(), explanation.getValue()))),
                analysis.answer().value(),
                analysis.subject(),
                explanation);
    }

    private static Summary summarise(MetricDiff diff, int metric, Optional<Explanation> explanation) {
        Headline headline = Headline.of(diff, metric);
        return new Summary(
                headline,
                explanation
                        .filter(found ->
                                found.metric() == metric && found.diff().equals(diff))
                        .map(Answer::of)
                        .orElseGet(() -> Answer.plain(headline.sentence())),
                diff.measures().stream().map(Measure::label).toList(),
                metric);
    }

    ObservableValue<Optional<Summary>> summary() {
        return summary;
    }

    void show(int metric) {
        analysis.change(subject -> subject.showing(metric));
    }

    void copy() {
        summary.getValue()
                .ifPresent(shown -> copier.copy(
                        "the answer",
                        shown.metrics().get(shown.shown()) + ": "
                                + shown.headline().values() + ", "
                                + shown.headline().delta() + ". "
                                + shown.answer().text()));
    }
}
