package io.driftscope.engine;

import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an engine answered, with every value as text. A result without rows may have no columns. */
public record Rows(List<String> columns, List<List<@Nullable String>> rows, Optional<String> queryId) {
    /** Engines are asked for aggregates; more than this is a question to narrow. */
    public static final int MAX_ROWS = 1_000_000;

    static void requireRoom(List<?> rowsSoFar) {
        if (rowsSoFar.size() > MAX_ROWS) {
            throw new UserException(
                    "The result has more than " + Plural.of(MAX_ROWS, "row") + ".",
                    "Group by something coarser, or add a filter.");
        }
    }

    /** The position of a column in any letter case, or -1. */
    public int position(String column) {
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).equalsIgnoreCase(column))
                .findFirst()
                .orElse(-1);
    }

    /** The first value of the first row. */
    public Optional<String> single() {
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(rows.get(0).get(0));
    }
}
