package io.driftscope.explain;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.GroupLimit;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.compute.metric.MetricParts;
import io.driftscope.explain.blame.Authors;
import io.driftscope.explain.blame.CommitAttribution;
import io.driftscope.explain.blame.LookupAttribution;
import io.driftscope.explain.blame.RowSample;
import io.driftscope.explain.period.PeriodExplainer;
import io.driftscope.question.Question;
import io.driftscope.roles.Keys;
import io.driftscope.roles.RoleHints;
import io.driftscope.roles.RowRoles;
import io.driftscope.roles.RowRolesFinder;
import io.driftscope.table.Comparison;
import io.driftscope.table.Period;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;

/** Works out why a metric moved, from its rows. It releases the session's lock between steps, so other questions can run. */
public final class CauseFinder {
    /** A whole number that this share of the updates changed is a measure, not a code. */
    private static final double MEASURE_LIKE = 0.2;

    private static final int MAX_BLAMED = 8;

    /** What the causes depend on, besides the comparison and the question. Their amounts add up to the diff's figures. */
    record Request(
            int metric,
            Measure measure,
            Group total,
            List<Group> groups,
            RoleHints hints,
            List<String> dbtKey,
            RowRolesFinder.OfRuns ofRuns) {}

    private final TableSession session;
    private final Authors authors;

    CauseFinder(TableSession session, Authors authors) {
        this.session = session;
        this.authors = authors;
    }

    /** A lookup's snapshot that cannot be read is passed over, and it may be readable next time. So this blame is never kept. */
    List<Contribution> withLookupsBlamed(MetricDiff diff, Request request, Causes causes, Progress progress) {
        List<Contribution> all = new ArrayList<>(causes.contributions());
        for (int i = 0; i < Math.min(MAX_BLAMED, all.size()); i++) {
            Contribution contribution = all.get(i);
            if (contribution.is(Cause.LOOKUP)) {
                ExplainContext context = new ExplainContext(
                        session,
                        diff.comparison(),
                        questionOf(diff, request.metric()),
                        parts(diff, request.metric(), progress),
                        causes.basis(),
                        request.hints(),
                        progress);
                all.set(i, contribution.blaming(new LookupAttribution(context, authors).blame(contribution)));
            }
        }
        return List.copyOf(all);
    }

    private static Question questionOf(MetricDiff diff, int metric) {
        return diff.question()
                .with(Question.Part.METRIC, List.of(diff.question().metrics().get(metric)));
    }

    Causes find(MetricDiff diff, Request request, Progress progress) {
        int metric = request.metric();
        RoleHints hints = request.hints();
        Comparison comparison = diff.comparison();
        Question question = questionOf(diff, metric);
        MetricParts parts = parts(diff, metric, progress);
        GroupLimit.ofExplanation(diff.dimensions().size(), parts.parts().size())
                .require(diff.groups().size(), 0);
        List<String> measured = session.withRows(
                question.zone(),
                progress,
                access -> access.columnsUsedBy(comparison, question.asking(question.metrics(), List.of(), List.of())));
        if (comparison.isByPeriod()) {
            RowRoles byDay = new RowRoles(
                    List.of(),
                    RowRoles.Source.NONE,
                    comparison.b().period().map(Period::column),
                    RowRoles.Source.GIVEN,
                    hints.ignored(),
                    List.of());
            ExplainContext periods = new ExplainContext(session, comparison, question, parts, byDay, hints, progress);
            return new PeriodExplainer(periods, diff, metric).explain(CandidateDimensions.ofPeriods(periods, measured));
        }
        Optional<EngineCounts> engine =
                session.remote().map(remote -> new EngineCounts(session, comparison, question.zone(), progress));
        if (engine.isPresent() && !comparison.b().lookups().isEmpty()) {
            throw new UserException(
                    "A question with lookups cannot be explained on an engine.",
                    "Its deltas and history can run there. Explain it on this machine.");
        }
        Optional<List<String>> engineKey =
                engine.map(counts -> hints.key().isEmpty() ? counts.likelyKey() : hints.key());
        RowRoles roles = session.withRows(
                question.zone(),
                progress,
                access -> new RowRolesFinder(access, comparison)
                        .find(hints, request.dbtKey(), question, measured, engineKey, request.ofRuns()));
        ExplainContext context = new ExplainContext(session, comparison, question, parts, roles, hints, progress);

        List<String> oftenUpdated = engine.isPresent()
                ? List.of()
                : context.withRows(access -> UpdatedColumns.find(access, context, MEASURE_LIKE));
        long tableRows = engine.isPresent()
                ? engine.get().rows()
                : context.withRows(access -> Math.max(
                        RowRolesFinder.rowsOf(access, comparison.a()), RowRolesFinder.rowsOf(access, comparison.b())));
        ContributionSearch search = ContributionSearch.of(
                context,
                Stream.concat(
                                parts.form() == MetricParts.Form.OTHER ? Stream.empty() : measured.stream(),
                                oftenUpdated.stream())
                        .toList(),
                tableRows);
        CandidateDimensions candidates = search.candidates();
        ChangeTotals changed = search.changed();
        MetricDiff table = search.table();
        ContributionFinder.Located located = search.located();

        boolean periods = diff.measures().get(metric).display().comparesPeriods();
        CommitAttribution attribution = new CommitAttribution(context, authors);
        // Without a figure at A, an effect would be measured from the −100% that is not shown.
        boolean hasEffects = !periods || diff.total().change(metric).amount().isPresent();
        List<Contribution> contributions = blamed(context, attribution, located, table).stream()
                .map(found -> hasEffects ? found : found.withoutAmount())
                .toList();
        MetricDiff totals =
                parts.form() == MetricParts.Form.SUM ? diff : context.diff(parts.parts(), question.dimensions());
        return new Causes(
                roles.searching(candidates.searched()),
                splits(context, totals, metric, changed, periods),
                parts.form() == MetricParts.Form.RATIO && !periods
                        ? MixAndRate.byLikeliestDimensions(diff.total().change(metric), totals, table, contributions)
                        : Optional.empty(),
                contributions,
                located.rebuilt(),
                located.generalMovement(),
                changed.all(),
                changed.repeatedKeys(),
                extraCopiesInB(context, contributions, tableRows),
                changed.latestDayInA().map(latest -> new Causes.LateRows(changed.lateByDay(), latest)),
                notes(context, request.measure(), candidates, changed),
                table.cost().filesRead() > changed.cost().filesRead() ? table.cost() : changed.cost());
    }

    /** A value that is not a finite number cannot be split, whatever its formula. */
    private MetricParts parts(MetricDiff diff, int metric, Progress progress) {
        Change total = diff.total().change(metric);
        MetricParts parts = MetricParts.of(session, diff.comparison(), diff.question(), metric, progress);
        boolean finite = Stream.of(total.before(), total.after())
                .allMatch(value -> value == null || Change.number(value).isPresent());
        boolean hasDelta =
                parts.form() != MetricParts.Form.SUM || total.amount().isPresent();
        return finite && hasDelta && diff.measures().get(metric).isNumber() ? parts : MetricParts.ROWS_ONLY;
    }

    private static List<Contribution> blamed(
            ExplainContext context,
            CommitAttribution attribution,
            ContributionFinder.Located located,
            MetricDiff table) {
        List<Contribution> all = located.contributions();
        List<Contribution> first = all.subList(0, Math.min(MAX_BLAMED, all.size()));
        List<String> searched = table.question().dimensions();
        List<Contribution> blamed = attribution.blame(
                first,
                contribution -> contribution
                        .cause()
                        .filter(cause -> !context.roles().key().isEmpty()
                                && context.engine().isEmpty())
                        .flatMap(cause -> context.withRows(access -> RowSample.take(
                                access,
                                context,
                                cause,
                                new Effects(access, context, searched)
                                        .changesIn(cause, contribution.place(), table.dimensions())))));
        return Stream.concat(blamed.stream(), all.stream().skip(first.size())).toList();
    }

    private static List<Split> splits(
            ExplainContext context, MetricDiff totals, int metric, ChangeTotals changed, boolean periods) {
        boolean hasDays = context.roles().eventTime().isPresent();
        return switch (context.parts().form()) {
            case SUM -> List.of(Splits.of(Split.Role.METRIC, totals, metric, 0, changed, hasDays));
            case RATIO ->
                List.of(
                        Splits.of(
                                periods ? Split.Role.CURRENT_PERIOD : Split.Role.NUMERATOR,
                                totals,
                                0,
                                0,
                                changed,
                                hasDays),
                        Splits.of(
                                periods ? Split.Role.PREVIOUS_PERIOD : Split.Role.DENOMINATOR,
                                totals,
                                1,
                                1,
                                changed,
                                hasDays));
            case OTHER -> List.of(Splits.of(Split.Role.ROWS, totals, 0, 0, changed, hasDays));
        };
    }

    private static OptionalLong extraCopiesInB(
            ExplainContext context, List<Contribution> contributions, long tableRows) {
        if (tableRows > RowRolesFinder.MAX_ROWS_COUNTED
                || context.engine().isPresent()
                || contributions.stream()
                        .noneMatch(contribution ->
                                contribution.is(Cause.DEDUPLICATED) || contribution.is(Cause.DUPLICATE))) {
            return OptionalLong.empty();
        }
        Keys.Check check = context.withRows(access -> new Keys(access, context.comparison())
                .check(context.comparison().b(), context.roles().key()));
        return OptionalLong.of(check.rows() - check.keys());
    }

    private List<String> notes(
            ExplainContext context, Measure measure, CandidateDimensions candidates, ChangeTotals changed) {
        List<String> notes = new ArrayList<>();
        if (context.parts().form() == MetricParts.Form.OTHER) {
            notes.add(
                    measure.label()
                            + " does not add up over rows here, so its delta cannot be split by cause. The causes shown are for the row count.");
        }
        if (context.roles().key().isEmpty() && !changed.cells().isEmpty()) {
            notes.add(
                    "No key was found, so an updated row counts as deleted and new, and a duplicate as new. Name a key to tell them apart.");
        }
        candidates.note().ifPresent(notes::add);
        context.engine()
                .ifPresent(
                        engine -> notes.add(
                                "The causes were worked out on " + engine.name()
                                        + " from sums alone. Among them, the only repairs traced to their origin are removed duplicates."));
        List<Route.Step> steps =
                Route.of(session.timeline(), context.comparison()).steps();
        if (changed.all() == 0
                && steps.stream().anyMatch(step -> step.commit().operation().equals(DataOperations.REPLACE))) {
            notes.add("A compaction between A and B rewrote files, which changes no row.");
        }
        if (steps.stream().anyMatch(Route.Step::spansGap)) {
            notes.add(
                    "Some snapshots between A and B have expired, so no commit is named for a change that they may have made.");
        }
        if (context.comparison().isAcrossTables()) {
            notes.add("A and B are in different tables, so no commit leads from one to the other.");
        }
        return List.copyOf(notes);
    }
}
