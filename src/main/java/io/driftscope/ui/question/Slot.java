package io.driftscope.ui.question;

import io.driftscope.analysis.kpi.MetricDefinition;
import io.driftscope.analysis.kpi.Periods;
import io.driftscope.question.Question;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The place of a term in the question. One past the last term is the place for a new one. */
record Slot(Question.Part part, int index) {
    /** A metric is edited without its periods. */
    Optional<String> textIn(Question question) {
        return question.get(part).stream()
                .skip(index)
                .findFirst()
                .map(text -> part == Question.Part.METRIC
                                && MetricDefinition.parse(text).change().isPresent()
                        ? MetricDefinition.parse(text).sql()
                        : text);
    }

    Question without(Question question) {
        return with(question, List.of());
    }

    /** Where the question compares periods, so does a new metric. */
    Question with(Question question, String text) {
        return textIn(question).equals(Optional.of(text))
                ? question
                : with(question, List.of(part == Question.Part.METRIC ? Periods.alike(question, text) : text));
    }

    private Question with(Question question, List<String> replacement) {
        List<String> all = question.get(part);
        return question.with(
                part,
                Stream.of(
                                all.stream().limit(index),
                                replacement.stream(),
                                all.stream().skip(index + 1L))
                        .flatMap(Function.identity())
                        .distinct()
                        .toList());
    }
}
