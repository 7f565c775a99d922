package io.driftscope.ui.headline;

import io.driftscope.diff.Measure;
import io.driftscope.diff.MetricDiff;
import io.driftscope.evidence.Headline;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;

/** The answer in brief. */
public final class HeadlineViewModel {
    /** @param metrics the labels of all metrics, of which the headline has the one at {@code shown} */
    record Summary(Headline headline, List<String> metrics, int shown) {}

    private final Inquiry inquiry;
    private final ObservableValue<Optional<Summary>> summary;

    public HeadlineViewModel(Context context) {
        this.inquiry = context.inquiry();
        this.summary = Bindings.createObjectBinding(
                () -> inquiry.answer()
                        .result()
                        .flatMap(diff -> inquiry.current().map(subject -> summarise(diff, subject.metric()))),
                inquiry.answer().value(),
                inquiry.subject());
    }

    private static Summary summarise(MetricDiff diff, int metric) {
        return new Summary(
                Headline.of(diff, metric),
                diff.measures().stream().map(Measure::label).toList(),
                metric);
    }

    ObservableValue<Optional<Summary>> summary() {
        return summary;
    }

    void show(int metric) {
        inquiry.change(subject -> subject.showing(metric));
    }
}
