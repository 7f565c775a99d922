package io.driftscope.compute;

import io.driftscope.duckdb.QueryException;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/** Lets one piece of work at a time use a table's database. It is fair, so work in many short turns lets a click through. */
final class SessionLock implements AutoCloseable {
    private final SessionState state;
    private final ReentrantLock lock = new ReentrantLock(true);
    private boolean closed;

    SessionLock(SessionState state) {
        this.state = state;
    }

    <T> T take(Progress progress, Function<SessionState, T> work) {
        lock.lock();
        try {
            progress.stopIfCancelled();
            if (closed) {
                throw new CancellationException();
            }
            try {
                return work.apply(state);
            } catch (QueryException failure) {
                throw explained(failure);
            } finally {
                // An outer turn may still be using them.
                if (lock.getHoldCount() == 1) {
                    state.partials().trim();
                    state.lookups().trim();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    private static UserException explained(QueryException failure) {
        if (failure.isOutOfMemory()) {
            return new UserException(
                    "The question needs more memory or disk than there is.",
                    "Add a filter, or group more coarsely.",
                    failure);
        }
        return failure.isAboutValues()
                ? new UserException(
                        "The question met a value that it cannot take: "
                                + failure.detail().replaceAll(" when casting from source column \\w+", ""),
                        "Check its constants and casts; TRY_CAST gives NULL where a value does not convert.",
                        failure)
                : failure;
    }

    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            state.close();
        } finally {
            lock.unlock();
        }
    }
}
