package io.driftscope.explain;

import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.scan.schema.SchemaChange;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the sums of the changed rows into a ledger for each part of the metric, overall and in each group. */
final class Splits {
    private Splits() {}

    /** The totals are those of the metric at {@code position} of the diff, which has the question's dimensions. */
    static Split of(Split.Role role, MetricDiff totals, int position, int part, ChangeTotals changed, boolean hasDays) {
        Measure measure = totals.measures().get(position);
        boolean rebound = totals.facts().schemaChanges().stream()
                .anyMatch(change ->
                        change.kind() != SchemaChange.Kind.RENAMED && change.kind() != SchemaChange.Kind.NEITHER_SIDE);
        Cause remainder = rebound ? Cause.SCHEMA : Cause.OTHER;
        boolean floating =
                measure.type().isFloating() || totals.facts().floatingMetrics().contains(measure.label());
        Map<List<@Nullable String>, List<CauseAmounts.Entry>> byGroup = new HashMap<>();
        List<CauseAmounts.Entry> overall = new ArrayList<>();
        for (ChangeTotals.GroupSum sum : changed.groups()) {
            BigDecimal amount = sum.amounts().get(part);
            byGroup.computeIfAbsent(sum.key(), key -> new ArrayList<>())
                    .add(new CauseAmounts.Entry(sum.cause(), amount, sum.rows()));
            overall.add(new CauseAmounts.Entry(sum.cause(), amount, 0));
        }
        // A row that moved is in two groups, so the rows are counted apart.
        changed.cells()
                .forEach(cell -> overall.add(new CauseAmounts.Entry(cell.cause(), BigDecimal.ZERO, cell.rows())));
        Map<List<@Nullable String>, CauseAmounts> groups = new LinkedHashMap<>();
        for (Group group : totals.groups()) {
            CauseAmounts ledger = CauseAmounts.balanced(
                    group.change(position), byGroup.getOrDefault(group.key(), List.of()), remainder, floating);
            if (!ledger.entries().isEmpty() && !totals.dimensions().isEmpty()) {
                groups.put(group.key(), ledger);
            }
        }
        Function<ChangeTotals.Day, BigDecimal> on = day -> changed.groups().stream()
                .filter(sum -> sum.day() == day)
                .map(sum -> sum.amounts().get(part))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        return new Split(
                role,
                measure,
                CauseAmounts.balanced(totals.total().change(position), overall, remainder, floating),
                Collections.unmodifiableMap(groups),
                hasDays
                        ? Optional.of(new Split.Days(
                                on.apply(ChangeTotals.Day.KNOWN),
                                on.apply(ChangeTotals.Day.NEW),
                                on.apply(ChangeTotals.Day.UNDATED)))
                        : Optional.empty());
    }
}
