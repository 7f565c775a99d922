package io.driftscope.explain;

import io.driftscope.compute.Cost;
import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.DbtFacts;
import io.driftscope.explain.blame.RunAuthors;
import io.driftscope.findings.FindingsReport;
import io.driftscope.roles.RowRoles;
import io.driftscope.timeline.Run;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Why one metric moved between A and B.
 *
 * @param metric its position in the diff
 * @param splits one for a sum; the numerator and the denominator for a ratio; the rows for any other metric
 * @param findings what was unusual, which leads every answer
 * @param contributions the best first
 * @param generalMovement where the table was rebuilt, the relative change of the metric outside the contributions
 * @param allChanges the rows that changed, whether or not they pass the filter
 * @param repeatedKeys how many changed keys occur more than once on a side
 * @param extraCopiesInB the rows of B beyond one for each key, where that matters and was counted
 * @param notes what could not be done, in sentences
 */
public record Explanation(
        MetricDiff diff,
        int metric,
        RowRoles basis,
        List<Split> splits,
        Optional<MixAndRate> mixAndRate,
        FindingsReport findings,
        RunAuthors runAuthors,
        List<Contribution> contributions,
        boolean rebuilt,
        OptionalDouble generalMovement,
        long allChanges,
        long repeatedKeys,
        OptionalLong extraCopiesInB,
        Optional<DbtFacts> dbt,
        List<String> notes,
        Cost cost) {
    /** A side of the comparison. */
    public enum Fault {
        A,
        B
    }

    public Explanation withFindings(FindingsReport others) {
        return new Explanation(
                diff,
                metric,
                basis,
                splits,
                mixAndRate,
                others,
                runAuthors,
                contributions,
                rebuilt,
                generalMovement,
                allChanges,
                repeatedKeys,
                extraCopiesInB,
                dbt,
                notes,
                cost);
    }

    public Measure measure() {
        return diff.measures().get(metric);
    }

    public Change change() {
        return diff.total().change(metric);
    }

    /** The causes of the metric itself, if it is a sum or a count. */
    public Optional<Split> ofMetric() {
        return splits.stream()
                .filter(split -> split.role() == Split.Role.METRIC)
                .findFirst();
    }

    /** The side that is wrong in a contribution's rows, if the change itself shows which. */
    public Optional<Fault> fault(Contribution contribution) {
        if (contribution.is(Cause.DUPLICATE)) {
            return Optional.of(Fault.B);
        }
        // Deleting what one commit loaded may as well be a loss as a repair.
        boolean repair = contribution
                .blame()
                .filter(blame -> (blame.undone() && blame.commit().commit().rolledBack())
                        || (blame.origin().isPresent() && !contribution.is(Cause.DELETED)))
                .isPresent();
        return repair || contribution.is(Cause.DEDUPLICATED) ? Optional.of(Fault.A) : Optional.empty();
    }

    /** Everyone who is named, each once: those behind the findings, and then those behind the contributions. */
    public List<Author> authors() {
        return Stream.concat(
                        findings.findings().stream()
                                .flatMap(finding ->
                                        Stream.concat(Stream.of(finding.began()), finding.course().repair().stream()))
                                .filter(Run::isWrite)
                                .flatMap(run -> runAuthors.of(run).stream()),
                        contributions.stream()
                                .flatMap(contribution -> contribution.blame().stream())
                                .flatMap(blame -> Stream.of(blame.began(), blame.commit())))
                .distinct()
                .toList();
    }
}
