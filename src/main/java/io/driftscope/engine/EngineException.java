package io.driftscope.engine;

import io.driftscope.task.UserException;

/** A query that an engine did not answer. */
public final class EngineException extends UserException {
    private final EngineFailures.Kind kind;

    EngineException(UserException worded, EngineFailures.Kind kind) {
        super(worded.problem(), worded.advice(), worded.getCause());
        this.kind = kind;
    }

    public boolean isMissingTable() {
        return kind == EngineFailures.Kind.TABLE;
    }

    public boolean isMissingSnapshot() {
        return kind == EngineFailures.Kind.SNAPSHOT;
    }

    public boolean isDenied() {
        return kind == EngineFailures.Kind.PERMISSION;
    }

    /** Whether the engine was reached, and could not run the query for a reason of its own. */
    public boolean isRefusal() {
        return kind == EngineFailures.Kind.OTHER;
    }
}
