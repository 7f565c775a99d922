package io.driftscope.rows;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.Cost;
import io.driftscope.compute.ScanFacts;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.timeline.Run;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every run that touched one key.
 *
 * @param steps newest first
 */
public record RowLife(
        List<RowColumn> columns,
        List<String> key,
        List<@Nullable String> values,
        List<Step> steps,
        ScanFacts facts,
        Cost cost) {
    /** One run. If it follows a gap, the snapshots before it have expired, and the row may be older. */
    public record Step(Run run, List<RowChange> changes) {}

    public String title() {
        return IntStream.range(0, key.size())
                .mapToObj(i -> key.get(i) + " = " + Objects.requireNonNullElse(values.get(i), "NULL"))
                .collect(joining(", "));
    }
}
