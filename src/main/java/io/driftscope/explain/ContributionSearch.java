package io.driftscope.explain;

import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.question.Question;
import java.util.List;
import java.util.stream.Stream;

/**
 * The changed rows by some dimensions, and where among those they sit.
 *
 * @param table the metric's parts and then the count of rows, by the searched dimensions
 */
record ContributionSearch(
        CandidateDimensions candidates, ChangeTotals changed, MetricDiff table, ContributionFinder.Located located) {
    /** Columns of many values, such as a shop's number, are costly, and so are tried only where the others find nothing. */
    static ContributionSearch of(ExplainContext context, List<String> measures, long tableRows) {
        ContributionSearch usual = by(context, CandidateDimensions.of(context, measures, tableRows));
        if (context.onlyOwnDimensions() || !usual.isUnplaced()) {
            return usual;
        }
        CandidateDimensions finer = CandidateDimensions.finer(context, measures, tableRows, usual.candidates());
        if (finer.searched().isEmpty()) {
            return usual;
        }
        ContributionSearch second = by(context, finer);
        return second.located().contributions().stream()
                        .limit(1)
                        .anyMatch(contribution -> contribution.place().isSegment())
                ? second
                : usual;
    }

    private static ContributionSearch by(ExplainContext context, CandidateDimensions candidates) {
        ChangeTotals changed = context.engine()
                .map(engine -> new EngineEffects(context, engine, candidates.searched()).summary())
                .orElseGet(() ->
                        context.withRows(access -> new Effects(access, context, candidates.searched()).summary()));
        MetricDiff table = context.diff(
                Stream.concat(context.parts().parts().stream(), Stream.of(Question.ROW_COUNT))
                        .toList(),
                changed.cells().isEmpty() ? List.of() : candidates.searched());
        return new ContributionSearch(
                candidates, changed, table, new ContributionFinder(context, table, changed).locate());
    }

    /** New rows that are spread evenly are an ordinary load. */
    private boolean isUnplaced() {
        List<Contribution> contributions = located.contributions();
        return !contributions.isEmpty()
                && !contributions.get(0).is(Cause.NEW)
                && contributions.get(0).rows() > 1
                && contributions.stream()
                        .noneMatch(contribution -> contribution.place().isSegment());
    }
}
