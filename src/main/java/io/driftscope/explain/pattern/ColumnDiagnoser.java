package io.driftscope.explain.pattern;

import static java.util.stream.Collectors.toMap;

import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Group;
import io.driftscope.duckdb.Sql;
import io.driftscope.explain.Contribution;
import io.driftscope.explain.ExplainContext;
import io.driftscope.explain.MixAndRate;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.Blame;
import io.driftscope.explain.blame.CommitAttribution;
import io.driftscope.explain.pattern.Diagnosis.Fact;
import io.driftscope.explain.pattern.Diagnosis.Kind;
import io.driftscope.question.Question;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognises the patterns that show in one column: a relabelled category, and a flood of NULLs. */
public record ColumnDiagnoser(
        ExplainContext context,
        CommitAttribution attribution,
        List<Contribution> contributions,
        List<String> used,
        List<String> searched) {
    private static final int MIN_ROWS = 3;
    private static final int MIN_INSERTS = 10;
    private static final int MOST = 3;

    /** New rows are a flood if this share of them is NULL, and several times the share that A has. */
    private static final double FLOOD = 0.2;

    private static final double TIMES_USUAL = 4;

    public List<Diagnosis> of(ColumnShifts all) {
        Map<String, Double> usual = usualNullShares(all);
        return all.shifts().stream()
                .sorted(Comparator.comparing(shift -> !used.contains(shift.column())))
                .map(shift -> flood(shift, all, usual).or(() -> relabelling(shift)))
                .flatMap(Optional::stream)
                .limit(MOST)
                .toList();
    }

    private Optional<Diagnosis> flood(ColumnShifts.Shift shift, ColumnShifts all, Map<String, Double> usual) {
        boolean byUpdates = shift.nulled() >= MIN_ROWS && shift.nulled() * 2 >= shift.updated();
        boolean byInserts =
                shift.insertedNull() > TIMES_USUAL * usual.getOrDefault(shift.column(), 1.0) * all.inserts();
        if (!byUpdates && !byInserts) {
            return Optional.empty();
        }
        return Optional.of(new Diagnosis(
                Kind.NULL_FLOOD,
                contributionOf(shift, byUpdates ? Cause::isUpdate : Cause::isInsert),
                began(context.sqlOf(shift.column()) + " IS NULL"),
                byUpdates ? shift.nulled() : shift.insertedNull(),
                Map.of(Fact.COLUMN, shift.column())));
    }

    /** Only for the columns that affect the question, and that many new rows lack. */
    private Map<String, Double> usualNullShares(ColumnShifts all) {
        List<String> columns = all.shifts().stream()
                .filter(shift -> shift.insertedNull() >= Math.max(MIN_INSERTS, FLOOD * all.inserts()))
                .map(ColumnShifts.Shift::column)
                .filter(column -> used.contains(column) || searched.contains(column))
                .toList();
        if (columns.isEmpty()) {
            return Map.of();
        }
        Group total = context.diff(
                        Stream.concat(
                                        columns.stream().map(column -> "count(" + context.sqlOf(column) + ")"),
                                        Stream.of(Question.ROW_COUNT))
                                .toList(),
                        List.of())
                .total();
        double rows = MixAndRate.before(total, columns.size());
        return IntStream.range(0, columns.size())
                .boxed()
                .collect(toMap(columns::get, i -> rows == 0 ? 1 : 1 - (MixAndRate.before(total, i) / rows)));
    }

    private Optional<Diagnosis> relabelling(ColumnShifts.Shift shift) {
        return shift.relabel()
                .filter(relabel -> relabel.rows() >= MIN_ROWS && relabel.rows() * 3 >= shift.updated())
                .map(relabel -> new Diagnosis(
                        Kind.RELABELLED_CATEGORY,
                        contributionOf(shift, Cause::isUpdate),
                        began(context.sqlOf(shift.column()) + " = " + Sql.string(relabel.to())),
                        relabel.rows(),
                        Map.of(Fact.COLUMN, shift.column(), Fact.FROM, relabel.from(), Fact.TO, relabel.to())));
    }

    /** A column that the question does not read explains none of its contributions. Rows that moved come first. */
    private Optional<Contribution> contributionOf(ColumnShifts.Shift shift, Predicate<Cause> fits) {
        boolean isCategory = searched.contains(shift.column());
        return contributions.stream()
                .filter(contribution -> used.contains(shift.column())
                        && contribution.cause().filter(fits).isPresent())
                .filter(contribution -> !contribution.is(Cause.LOOKUP))
                .min(Comparator.comparing(contribution -> contribution.is(Cause.MOVED) != isCategory));
    }

    private Optional<Author> began(String condition) {
        return attribution
                .largestEffect(Question.ROW_COUNT, List.of(condition), 1)
                .or(() -> attribution.largestEffect(Question.ROW_COUNT, List.of(), 0))
                .map(Blame::commit);
    }
}
