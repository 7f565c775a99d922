package io.driftscope.engine;

import io.driftscope.task.Progress;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One way of reaching an engine. Its failures are worded by {@link EngineFailures}. */
public interface Link {
    /** What a result has besides its rows. One without rows may have no columns. */
    record Heading(List<String> columns, Optional<String> queryId) {}

    /** Runs one statement, and hands over each row as it arrives. Cancelling the progress stops it on the engine. */
    Heading stream(String sql, Progress progress, Consumer<List<@Nullable String>> reader) throws SQLException;

    /** The same for a result that is small enough to keep. */
    default Rows run(String sql, Progress progress) throws SQLException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        Heading heading = stream(sql, progress, row -> {
            rows.add(row);
            Rows.requireRoom(rows);
        });
        return new Rows(heading.columns(), rows, heading.queryId());
    }

    /** The engine's release, if it reports one. */
    Optional<String> version(Progress progress) throws SQLException;

    void close();
}
