package io.driftscope.question;

import io.driftscope.task.UserException;

/** A fault in one metric, dimension or filter, so that the window can show it beside that very term. */
public final class QuestionException extends UserException {
    private static final int MAX_QUOTED = 80;

    private final Question.Part part;
    private final String text;
    private final String reason;

    public QuestionException(Question.Part part, String text, UserException cause) {
        super("Cannot use the " + part.noun() + " " + shorten(text) + ": " + cause.problem(), cause.advice(), cause);
        this.part = part;
        this.text = text;
        this.reason = cause.problem();
    }

    private static String shorten(String text) {
        return "`" + (text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "…" : text) + "`";
    }

    public Question.Part part() {
        return part;
    }

    /** The term as it was typed. */
    public String text() {
        return text;
    }

    /** The problem, for a place that already shows the term. */
    public String reason() {
        return reason;
    }
}
