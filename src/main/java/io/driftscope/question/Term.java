package io.driftscope.question;

import io.driftscope.task.UserException;
import java.util.function.Supplier;

/**
 * One parsed metric, dimension or filter.
 *
 * @param text as it was typed
 * @param label the name after {@code AS}, or else the text
 * @param sql the text as SQL that can stand inside another expression
 */
public record Term(Question.Part part, String text, String label, String sql, Expression expression, Display display) {
    public Term(Question.Part part, String text, String label, String sql, Expression expression) {
        this(part, text, label, sql, expression, Display.PLAIN);
    }

    public Term with(Expression rewritten) {
        return new Term(part, text, label, sql, rewritten, display);
    }

    /** Runs a step on this term, and names the term in any error. */
    public <T> T blamedFor(Supplier<T> step) {
        try {
            return step.get();
        } catch (UserException failure) {
            throw new QuestionException(part, text, failure);
        }
    }
}
