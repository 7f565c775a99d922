package io.driftscope.findings.read;

import io.driftscope.findings.TableColumn;
import java.util.List;

/**
 * One row in {@code rate}, chosen by a hash of some columns. An engine uses a hash of its own, and so chooses other rows.
 *
 * @param rate a power of two. The rows of a higher rate are among those of a lower one
 * @param isByTime whether the one column is a time, of which only the position within its quarter of an hour is hashed
 * @param test DuckDB's SQL for the choice, over the slots
 */
public record SampleRule(int rate, List<TableColumn> columns, boolean isByTime, String test) {
    public static final SampleRule ALL = new SampleRule(1, List.of(), false, "true");
}
