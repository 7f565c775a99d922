package io.driftscope.ui.question;

import io.driftscope.question.Question;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The place of a term in the question. One past the last term is the place for a new one. */
record Slot(Question.Part part, int index) {
    Optional<String> textIn(Question question) {
        return question.get(part).stream().skip(index).findFirst();
    }

    Question without(Question question) {
        return with(question, List.of());
    }

    Question with(Question question, String text) {
        return with(question, List.of(text));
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
