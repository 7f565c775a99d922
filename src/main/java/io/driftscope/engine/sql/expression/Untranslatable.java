package io.driftscope.engine.sql.expression;

/** Part of a question has no faithful counterpart in an engine's SQL. Its message names that part. */
public final class Untranslatable extends RuntimeException {
    public Untranslatable(String what) {
        super(what);
    }
}
