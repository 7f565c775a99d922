package io.driftscope.engine.sql;

import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.question.Term;
import io.driftscope.task.UserException;

/** A term that cannot be written for an engine, and for which the user may supply the engine's own expression. */
public final class TranslationException extends UserException {
    private final String term;

    public TranslationException(Term term, SqlDialect dialect, String what) {
        super(
                "The " + term.part().noun() + " `" + term.text() + "` uses " + what
                        + ", which has no faithful translation for " + dialect.label() + ".",
                "Supply " + dialect.label()
                        + "'s own expression for it: in the Verify tab, or with --translate TERM SQL.");
        this.term = term.text();
    }

    /** The term as it was typed. */
    public String term() {
        return term;
    }
}
