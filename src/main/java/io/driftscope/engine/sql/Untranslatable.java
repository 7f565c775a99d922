package io.driftscope.engine.sql;

/** Part of a question has no faithful counterpart in an engine's SQL. Its message names that part. */
final class Untranslatable extends RuntimeException {
    Untranslatable(String what) {
        super(what);
    }
}
