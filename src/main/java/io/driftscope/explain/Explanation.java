package io.driftscope.explain;

import io.driftscope.explain.blame.RunAuthors;
import io.driftscope.findings.FindingsReport;
import static java.util.stream.Collectors.toSet;

import io.driftscope.compute.Cost;
import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.Blame;
import io.driftscope.explain.blame.DbtFacts;
import io.driftscope.explain.pattern.Diagnosis;
import io.driftscope.roles.RowRoles;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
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
        List<Diagnosis> diagnoses,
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
        Set<Diagnosis.Kind> kinds =
                diagnosesOf(contribution).map(Diagnosis::kind).collect(toSet());
        if (contribution.is(Cause.DUPLICATE)) {
            return Optional.of(Fault.B);
        }
        if (contribution.is(Cause.DEDUPLICATED)
                || (kinds.contains(Diagnosis.Kind.ROLLBACK)
                        && contribution.blame().filter(Blame::undone).isPresent())) {
            return Optional.of(Fault.A);
        }
        boolean repair = contribution.blame().flatMap(Blame::origin).isPresent()
                && !kinds.contains(Diagnosis.Kind.DROPPED_PARTITION);
        return repair ? Optional.of(Fault.A) : Optional.empty();
    }

    public Stream<Diagnosis> diagnosesOf(Contribution contribution) {
        return diagnoses.stream().filter(diagnosis -> diagnosis.finding().equals(Optional.of(contribution)));
    }

    /** Everyone who is named, each once, in the order of the contributions. */
    public List<Author> authors() {
        return Stream.concat(
                        contributions.stream()
                                .flatMap(contribution -> contribution.blame().stream())
                                .flatMap(blame -> Stream.of(blame.began(), blame.commit())),
                        diagnoses.stream().flatMap(diagnosis -> diagnosis.began().stream()))
                .distinct()
                .toList();
    }
}
