package io.driftscope.ui.headline;

import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import io.driftscope.report.explain.Answer;
import java.util.stream.Collectors;
import io.driftscope.ui.desktop.Copier;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.explain.Explanation;
import io.driftscope.report.findings.FindingsText;
import io.driftscope.report.Headline;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import java.util.Optional;
import java.util.stream.Stream;
import io.driftscope.ui.state.TableContext;
/** The answer in brief: the first finding, or that there is none, and the figures. */
public final class HeadlineViewModel {
    private static final Answer NO_TITLE = Answer.plain("");

    /**
     * @param title empty where runs could not be judged, so that the figures lead
     * @param isPending whether the title only says that the explanation is on its way
     * @param metrics the labels of all metrics, of which the headline has the one at {@code shown}
     */
    record Summary(
            Answer title, boolean isPending, Answer sentence, Headline figures, List<String> metrics, int shown) {}

    private final CurrentAnalysis analysis;
    private final Copier copier;
    private final LatestTask<Explanation> explanation;
    private final ObservableValue<Optional<Summary>> summary;

    public HeadlineViewModel(TableContext context, LatestTask<Explanation> explanation) {
        this.copier = context.copier();
        this.analysis = context.analysis();
        this.explanation = explanation;
        this.summary = Bindings.createObjectBinding(
                () -> analysis.answer()
                        .result()
                        .flatMap(diff -> analysis.current().map(subject -> summarise(diff, subject.metric()))),
                analysis.answer().value(),
                analysis.answer().phase(),
                analysis.subject(),
                explanation.value(),
                explanation.phase());
    }

    private Summary summarise(MetricDiff diff, int metric) {
        Headline figures = Headline.of(diff, metric);
        List<String> metrics = diff.measures().stream().map(Measure::label).toList();
        Optional<Explanation> found =
                explanation.result().filter(own -> own.metric() == metric && own.diff().equals(diff));
        if (found.isEmpty()) {
            boolean isPending = Stream.of(analysis.answer(), explanation)
                    .noneMatch(task -> task.is(LatestTask.Phase.FAILED) || task.is(LatestTask.Phase.CANCELLED));
            return new Summary(
                    isPending ? Answer.plain("Working out why…") : NO_TITLE,
                    isPending,
                    Answer.plain(figures.sentence()),
                    figures,
                    metrics,
                    metric);
        }
        FindingsText text = FindingsText.of(found.get());
        Answer answer = Answer.of(found.get());
        if (!text.findings().isEmpty()) {
            // The answer may go on after the finding, about a lookup that changed.
            int end = text.headline().length() - answer.lead().length() - answer.place().length();
            Answer details = Answer.plain(
                    String.join(" ", text.findings().get(0).details()) + answer.rest().substring(end));
            Answer title = new Answer(answer.lead(), answer.place(), answer.rest().substring(0, end));
            return new Summary(title, false, details, figures, metrics, metric);
        }
        // Without a finding, the answer says so first, if the runs were judged, and goes on to the causes.
        String title = answer.lead().startsWith(text.headline()) ? text.headline() : "";
        Answer causes = new Answer(answer.lead().substring(title.length()).stripLeading(), answer.place(), answer.rest());
        return new Summary(Answer.plain(title), false, causes, figures, metrics, metric);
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
                        Stream.of(
                                        shown.isPending() ? "" : shown.title().text(),
                                        shown.sentence().text(),
                                        shown.metrics().get(shown.shown()) + ": "
                                                + shown.figures().values() + ", "
                                                + shown.figures().delta() + ".")
                                .filter(part -> !part.isEmpty())
                                .collect(Collectors.joining(" "))));
    }
}
