package io.driftscope.findings;

import io.driftscope.compute.Cost;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What was unusual between A and B, and what it was judged against.
 *
 * @param findings those that bear on the metric, the largest effect first. Without a metric, all of them, the largest first
 * @param otherFindings those that leave the metric as it is
 * @param intended those that the team has marked as intended. They are in neither of the other lists
 * @param notes limits of the search, in sentences
 */
public record FindingsReport(
        List<Finding> findings,
        List<Finding> otherFindings,
        List<Intended> intended,
        Baseline baseline,
        Optional<Routine> routine,
        Optional<Roles> roles,
        List<String> notes,
        Cost cost) {
    public record Intended(Finding finding, IntendedFinding mark) {}

    /** What counts as one load: a run or, where runs come very often, all those of an hour or a day. */
    public enum Interval {
        RUN,
        HOUR,
        DAY
    }

    /**
     * What the loads between A and B were compared with.
     *
     * @param loads how many loads up to A were used
     * @param days how many event days within the table were used as well, because there were few loads
     */
    public record Baseline(State state, Interval interval, int loads, int days) {
        /** Only where it is {@code ENOUGH} or {@code DAYS_WITHIN_TABLE} does having no finding mean that nothing is unusual. */
        public enum State {
            ENOUGH,
            DAYS_WITHIN_TABLE,
            TOO_LITTLE_HISTORY,
            /** No runs lead from A to B, as between two tables. The notes say why. */
            NOT_JUDGED
        }
    }

    /**
     * What the loads between A and B did, apart from the findings.
     *
     * @param lateRows those of the new rows whose event day the table had already reached
     * @param updatedColumns the columns that were updated, the commonest first
     * @param ignoredColumns those that change at every run, such as a load time or a regenerated key
     * @param estimated whether the counts are scaled up from a sample
     */
    public record Routine(
            long newRows,
            Optional<DayRange> newDays,
            long lateRows,
            long updatedRows,
            List<String> updatedColumns,
            long deletedRows,
            List<String> ignoredColumns,
            boolean estimated) {}

    /**
     * What the table was taken to be.
     *
     * @param timeColumns the event time, and then any columns that only repeat its day
     */
    public record Roles(TableForm form, List<String> key, List<String> timeColumns) {
        public Optional<String> eventTime() {
            return timeColumns.stream().findFirst();
        }
    }

    public static FindingsReport notJudged(String reason) {
        return new FindingsReport(
                List.of(),
                List.of(),
                List.of(),
                new Baseline(Baseline.State.NOT_JUDGED, Interval.RUN, 0, 0),
                Optional.empty(),
                Optional.empty(),
                List.of(reason),
                new Cost(0, 0, 0, 0));
    }

    public FindingsReport costing(Cost other) {
        return new FindingsReport(findings, otherFindings, intended, baseline, routine, roles, notes, other);
    }

    /** Without the intended ones. */
    public Stream<Finding> all() {
        return Stream.concat(findings.stream(), otherFindings.stream());
    }

    public Stream<Finding> allAndIntended() {
        return Stream.concat(all(), intended.stream().map(Intended::finding));
    }
}
