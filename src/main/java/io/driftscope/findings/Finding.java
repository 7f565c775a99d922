package io.driftscope.findings;

import io.driftscope.compute.changes.Matching;
import io.driftscope.table.Comparison;
import io.driftscope.timeline.Run;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Something that a run did which the table's earlier runs did not.
 *
 * @param runs those that show it, oldest first. A finding of a missing run has the one that came next or, failing that, the last
 * @param columns those whose values are at fault, the main one first. Empty where whole rows are
 * @param days the event days of its rows
 * @param changedRows how many rows it added, removed or changed, if they were all counted
 * @param rows how to list its rows. Empty where they never arrived
 * @param precedesA whether it began at or before A
 * @param size the share of the table's rows, or of a usual load, that it concerns. It ranks findings where there is no metric
 * @param effect on the metric, if one was asked about
 */
public record Finding(
        FindingCode code,
        List<Run> runs,
        List<TableColumn> columns,
        FindingSegment segment,
        Optional<DayRange> days,
        OptionalLong changedRows,
        Detail detail,
        Evidence evidence,
        Optional<Listing> rows,
        Course course,
        boolean precedesA,
        double size,
        Optional<Effect> effect) {
    /** The row changes of a comparison that pass some filters. */
    public record Listing(Comparison comparison, List<String> filters, Matching matching) {}

    public Run began() {
        return runs.get(0);
    }

    public Optional<TableColumn> column() {
        return columns.stream().findFirst();
    }
}
