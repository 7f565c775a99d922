package io.driftscope.explain.period;

import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.compute.metric.MetricParts;
import io.driftscope.explain.CauseAmounts;
import io.driftscope.explain.Causes;
import io.driftscope.explain.Contribution;
import io.driftscope.explain.ExplainContext;
import io.driftscope.explain.MixAndRate;
import io.driftscope.explain.Split;
import io.driftscope.question.Question;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Says where a metric differs between two periods. Their rows are different rows, so there are segments, but no causes
 * and no commits.
 */
public record PeriodExplainer(ExplainContext context, MetricDiff diff, int metric) {
    /** The question's own dimensions are searched too, unless they have more groups than this. */
    private static final int MAX_OWN_GROUPS = 1000;

    public Causes explain(List<String> dimensions) {
        Question question = context.question();
        MetricParts parts = context.parts();
        boolean addsUp = parts.form() != MetricParts.Form.OTHER;
        List<String> measures = Stream.concat(
                        (addsUp ? parts.parts() : question.metrics()).stream(), Stream.of(Question.ROW_COUNT))
                .toList();
        List<MetricDiff> breakdowns = Stream.concat(
                        dimensions.stream(),
                        question.dimensions().stream()
                                .filter(own -> diff.groups().size() <= MAX_OWN_GROUPS))
                .distinct()
                .map(dimension -> context.diff(measures, List.of(dimension)))
                // A column that only follows the day, such as a date as text, would explain everything and say nothing.
                .filter(breakdown -> breakdown.groups().stream().anyMatch(group -> group.inA() && group.inB()))
                .toList();
        MetricDiff table = context.diff(measures, addsUp ? PeriodSegments.worthCrossing(breakdowns, parts) : List.of());
        List<Contribution> contributions = addsUp
                ? new PeriodSegments(table, parts).find(context.progress())
                : new ExclusionSearch(context).find(table.total(), breakdowns);
        MetricDiff totals = context.diff(parts.parts(), question.dimensions());
        return new Causes(
                context.roles()
                        .searching(breakdowns.stream()
                                .map(breakdown -> breakdown.dimensions().get(0).label())
                                .toList()),
                List.of(
                        parts.form() == MetricParts.Form.SUM
                                ? withoutCauses(Split.Role.METRIC, diff, metric)
                                : withoutCauses(
                                        Split.Role.ROWS, table, parts.parts().size())),
                parts.form() == MetricParts.Form.RATIO
                        ? MixAndRate.byLikeliestDimensions(diff.total().change(metric), totals, table, contributions)
                        : Optional.empty(),
                contributions,
                false,
                OptionalDouble.empty(),
                0,
                0,
                OptionalLong.empty(),
                Optional.empty(),
                List.of(
                        "A and B are the rows of different days, so there are no changed rows, causes, commits or findings. For those, compare two snapshots."),
                table.cost());
    }

    private static Split withoutCauses(Split.Role role, MetricDiff totals, int position) {
        return new Split(
                role,
                totals.measures().get(position),
                new CauseAmounts(totals.total().change(position), List.of()),
                Map.of(),
                Optional.empty());
    }
}
