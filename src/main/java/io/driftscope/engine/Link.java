package io.driftscope.engine;

import io.driftscope.task.Progress;
import java.sql.SQLException;
import java.util.Optional;

/** One way of reaching an engine. Its failures are worded by {@link EngineFailures}. */
public interface Link {
    /** Runs one statement. Cancelling the progress stops it on the engine. */
    Rows run(String sql, Progress progress) throws SQLException;

    /** The engine's release, if it reports one. */
    Optional<String> version(Progress progress) throws SQLException;

    void close();
}
