package io.driftscope.ui.headline;

import io.driftscope.diff.Measure;
import io.driftscope.diff.MetricDiff;
import io.driftscope.evidence.Answer;
import io.driftscope.evidence.Headline;
import io.driftscope.explain.Explanation;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.kit.Copier;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;

/** The answer in brief. */
public final class HeadlineViewModel {
    /** @param metrics the labels of all metrics, of which the headline has the one at {@code shown} */
    record Summary(Headline headline, Answer answer, List<String> metrics, int shown) {}

    private final Inquiry inquiry;
    private final Copier copier;
    private final ObservableValue<Optional<Summary>> summary;

    public HeadlineViewModel(Context context, ObservableValue<Optional<Explanation>> explanation) {
        this.copier = context.copier();
        this.inquiry = context.inquiry();
        this.summary = Bindings.createObjectBinding(
                () -> inquiry.answer()
                        .result()
                        .flatMap(diff -> inquiry.current()
                                .map(subject -> summarise(diff, subject.metric(), explanation.getValue()))),
                inquiry.answer().value(),
                inquiry.subject(),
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
        inquiry.change(subject -> subject.showing(metric));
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
