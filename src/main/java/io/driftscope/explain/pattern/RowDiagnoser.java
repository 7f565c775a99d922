package io.driftscope.explain.pattern;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.duckdb.Sql;
import io.driftscope.explain.ChangeTotals;
import io.driftscope.explain.Contribution;
import io.driftscope.explain.ExplainContext;
import io.driftscope.explain.MixAndRate;
import io.driftscope.explain.Place;
import io.driftscope.explain.PlaceTotals;
import io.driftscope.explain.blame.Blame;
import io.driftscope.explain.pattern.Diagnosis.Fact;
import io.driftscope.explain.pattern.Diagnosis.Kind;
import io.driftscope.question.Question;
import io.driftscope.task.Plural;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Recognises the patterns that show in a contribution's rows. */
public final class RowDiagnoser {
    /** How far an average may lie from a power of ten times the old one: the same rows exactly, others roughly. */
    private static final double SAME_ROWS_TOLERANCE = 0.02;

    private static final double OTHER_ROWS_TOLERANCE = 0.3;
    private static final int MIN_OTHER_ROWS = 10;
    private static final int MAX_DAYS_CHECKED = 400;

    private final ExplainContext context;
    private final MetricDiff table;
    private final ChangeTotals changed;
    private final int parts;

    /** The table has the metric's parts and then the count of rows, by the searched dimensions. */
    public RowDiagnoser(ExplainContext context, MetricDiff table, ChangeTotals changed) {
        this.context = context;
        this.table = table;
        this.changed = changed;
        this.parts = context.parts().parts().size();
    }

    /** New rows for new days are routine, and follow no pattern. */
    public Optional<Diagnosis> of(Contribution contribution) {
        if (contribution.is(Cause.LOOKUP)) {
            return Optional.empty();
        }
        Optional<Diagnosis> unit = unitFactor(contribution)
                .map(factor -> diagnosis(Kind.UNIT_CHANGE, contribution, Map.of(Fact.FACTOR, factor)));
        if (unit.isPresent() || contribution.is(Cause.NEW)) {
            return unit;
        }
        if (contribution.is(Cause.DUPLICATE) || contribution.is(Cause.DEDUPLICATED)) {
            return Optional.of(diagnosis(Kind.REPLAYED_BATCH, contribution, Map.of()));
        }
        if (contribution.is(Cause.LATE)) {
            return Optional.of(diagnosis(Kind.LATE_ARRIVALS, contribution, Map.of()));
        }
        if (contribution.is(Cause.DELETED)
                && table.groups().stream()
                        .noneMatch(group -> group.inB() && !group.key().isEmpty())
                && hasNoRows(List.of())) {
            return Optional.of(diagnosis(Kind.DELETED_ROWS, contribution, Map.of(Fact.EMPTIED, "")));
        }
        if (contribution.is(Cause.DELETED)) {
            return Optional.of(emptiedPartition(contribution)
                    .or(() -> emptiedDays(contribution))
                    .map(partition -> new Diagnosis(
                            Kind.DROPPED_PARTITION,
                            Optional.of(contribution),
                            contribution.blame().map(Blame::commit),
                            contribution.rows(),
                            Map.of(Fact.PARTITION, partition)))
                    .orElseGet(() -> diagnosis(Kind.DELETED_ROWS, contribution, Map.of())));
        }
        return Optional.of(diagnosis(Kind.RESTATEMENT, contribution, Map.of()));
    }

    private static Diagnosis diagnosis(Kind kind, Contribution contribution, Map<Fact, String> facts) {
        return new Diagnosis(
                kind, Optional.of(contribution), contribution.blame().map(Blame::began), contribution.rows(), facts);
    }

    private Optional<String> unitFactor(Contribution contribution) {
        Predicate<List<@Nullable String>> covers = contribution.place().covers(table.dimensions());
        PlaceTotals totals = PlaceTotals.of(
                changed.cells().stream()
                        .filter(cell ->
                                cell.matters() && (contribution.cause().isEmpty() || contribution.is(cell.cause())))
                        .toList(),
                covers,
                parts);
        boolean inserted = contribution.is(Cause.NEW) || contribution.is(Cause.LATE);
        // New rows are compared with the rows that A has in the same place.
        double before = inserted
                ? inA(covers, 0) / inA(covers, parts)
                : totals.before().get(0).doubleValue() / totals.rowsBefore();
        double ratio = totals.after().get(0).doubleValue() / totals.rowsAfter() / before;
        if (!Double.isFinite(ratio)
                || ratio <= 0
                || (inserted && Math.min((double) totals.rowsAfter(), inA(covers, parts)) < MIN_OTHER_ROWS)) {
            return Optional.empty();
        }
        int power = (int) Math.round(Math.log10(ratio));
        boolean close =
                Math.abs((ratio / Math.pow(10, power)) - 1) <= (inserted ? OTHER_ROWS_TOLERANCE : SAME_ROWS_TOLERANCE);
        return close && Math.abs(power) >= (inserted ? 2 : 1)
                ? Optional.of(BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString())
                : Optional.empty();
    }

    private double inA(Predicate<List<@Nullable String>> covers, int metric) {
        return table.groups().stream()
                .filter(group -> covers.test(group.key()))
                .mapToDouble(group -> MixAndRate.before(group, metric))
                .sum();
    }

    private Optional<String> emptiedPartition(Contribution contribution) {
        Set<String> partitioned = context.comparison().b().table().metadata().spec().fields().stream()
                .filter(field -> field.transform().isIdentity())
                .map(field -> String.valueOf(context.comparison().schemaB().findColumnName(field.sourceId())))
                .collect(toSet());
        List<Place.Condition> conditions = contribution.place().conditions();
        Predicate<List<@Nullable String>> covers = contribution.place().covers(table.dimensions());
        boolean emptied = !conditions.isEmpty()
                && conditions.stream()
                        .allMatch(condition ->
                                partitioned.contains(condition.dimension().text()))
                && table.groups().stream().noneMatch(group -> group.inB() && covers.test(group.key()))
                && hasNoRows(conditions.stream()
                        .map(condition -> condition.dimension().condition(condition.value()))
                        .toList());
        return emptied
                ? Optional.of(conditions.stream()
                        .map(condition -> condition.dimension().label() + " = " + condition.value())
                        .collect(joining(", ")))
                : Optional.empty();
    }

    private boolean hasNoRows(List<String> filters) {
        return "0"
                .equals(countInWholeTable(List.of(), filters).total().change(0).after());
    }

    /** A partition may keep rows that the question's filter hides. */
    private MetricDiff countInWholeTable(List<String> dimensions, List<String> filters) {
        return context.session()
                .diff(
                        context.comparison(),
                        new Question(
                                List.of(Question.ROW_COUNT),
                                dimensions,
                                filters,
                                context.question().zone()),
                        context.progress());
    }

    /** Most of the deleted rows must lie on days that have no row left. */
    private Optional<String> emptiedDays(Contribution contribution) {
        Optional<String> column = context.roles().eventTime();
        if (column.isEmpty()
                || contribution.place().isSegment()
                || contribution
                        .days()
                        .filter(days -> ChronoUnit.DAYS.between(days.first(), days.last()) < MAX_DAYS_CHECKED)
                        .isEmpty()) {
            return Optional.empty();
        }
        Contribution.DayRange range = contribution.days().orElseThrow();
        String day = "TRY_" + Sql.cast(context.sqlOf(column.get()), "DATE");
        String within = day + " BETWEEN DATE '" + range.first() + "' AND DATE '" + range.last() + "'";
        Set<List<@Nullable String>> daysLeft = countInWholeTable(List.of(day), List.of(within)).groups().stream()
                .filter(Group::inB)
                .map(Group::key)
                .collect(toSet());
        Question byDay =
                context.asking(List.of(Question.ROW_COUNT), List.of(day)).plus(Question.Part.FILTER, within);
        List<Group> emptied = context.session().diff(context.comparison(), byDay, context.progress()).groups().stream()
                .filter(group -> !daysLeft.contains(group.key()))
                .toList();
        if (2
                        * emptied.stream()
                                .mapToDouble(group -> MixAndRate.before(group, 0))
                                .sum()
                <= contribution.rows()) {
            return Optional.empty();
        }
        List<String> days = emptied.stream()
                .map(group -> String.valueOf(group.key().get(0)))
                .sorted()
                .toList();
        return Optional.of(
                days.size() == 1
                        ? column.get() + " = " + days.get(0)
                        : Plural.of(days.size(), "day") + " of " + column.get() + " from " + days.get(0) + " to "
                                + days.get(days.size() - 1));
    }
}
