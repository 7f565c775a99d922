package io.driftscope.diff;

import io.driftscope.duckdb.QueryException;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/** Lets one piece of work at a time use a table's database. It is fair, so work in many short turns lets a click through. */
final class Turns implements AutoCloseable {
    private final Reading reading;
    private final ReentrantLock lock = new ReentrantLock(true);
    private boolean closed;

    Turns(Reading reading) {
        this.reading = reading;
    }

    <T> T take(Progress progress, Function<Reading, T> work) {
        lock.lock();
        try {
            progress.stopIfCancelled();
            if (closed) {
                throw new CancellationException();
            }
            try {
                return work.apply(reading);
            } catch (QueryException failure) {
                throw explained(failure);
            } finally {
                // An outer turn may still be using them.
                if (lock.getHoldCount() == 1) {
                    reading.partials().trim();
                    reading.lookups().trim();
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
            reading.close();
        } finally {
            lock.unlock();
        }
    }
}
