package io.driftscope.explain;

import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.answer.AnswerCache;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.Authors;
import io.driftscope.explain.blame.DbtFacts;
import io.driftscope.explain.blame.RunAuthors;
import io.driftscope.findings.FindingsReport;
import io.driftscope.roles.RoleHints;
import io.driftscope.roles.RowRolesFinder;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import io.driftscope.timeline.Commit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Puts an {@link Explanation} together from the findings and the causes, which come from the cache where it has them. */
public final class Explainer {
    private final TableSession session;
    private final Authors authors;

    public Explainer(TableSession session, Authors authors) {
        this.session = session;
        this.authors = authors;
    }

    /** The diff must be complete. */
    public Explanation explain(
            MetricDiff diff, int metric, RoleHints hints, FindingsReport findings, Progress progress) {
        long start = System.nanoTime();
        Comparison comparison = diff.comparison();
        CauseFinder finder = new CauseFinder(session, authors);
        CauseFinder.Request request = new CauseFinder.Request(
                metric,
                diff.measures().get(metric),
                diff.total(),
                diff.groups(),
                hints,
                authors.key(comparison),
                rolesOfRuns(findings));
        Causes causes = new AnswerCache(session, comparison)
                // An author is looked up anew each time, as dbt's artifacts come and go.
                .storing(Author.class, Commit.class, Author::commit, authors::of)
                .get(
                        request,
                        Optional.of(diff.question()),
                        Causes.class,
                        progress,
                        () -> finder.find(diff, request, progress),
                        Causes::withNothingRead);
        Cost cost = causes.cost().filesRead() > diff.cost().filesRead() ? causes.cost() : diff.cost();
        boolean hasCommits = !comparison.isByPeriod();
        return new Explanation(
                diff,
                metric,
                causes.basis(),
                causes.splits(),
                causes.mixAndRate(),
                findings,
                RunAuthors.of(findings, authors),
                finder.withLookupsBlamed(diff, request, causes, progress),
                causes.rebuilt(),
                causes.generalMovement(),
                causes.allChanges(),
                causes.repeatedKeys(),
                causes.extraCopiesInB(),
                authors.dbt().filter(model -> hasCommits).map(model -> DbtFacts.of(model, comparison, causes)),
                Stream.concat(hasCommits ? authors.notes().stream() : Stream.empty(), causes.notes().stream())
                        .toList(),
                new Cost(
                        cost.filesRead(),
                        diff.cost().filesTotal(),
                        cost.bytesRead(),
                        diff.cost().millis()
                                + findings.cost().millis()
                                + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
                        diff.cost().engine()));
    }

    /** With too little history and nothing found, the search's choices rest on a few rows and there is nothing to agree with. */
    private static RowRolesFinder.OfRuns rolesOfRuns(FindingsReport findings) {
        return findings.roles()
                .filter(roles -> findings.baseline().state() != FindingsReport.Baseline.State.TOO_LITTLE_HISTORY
                        || findings.all().findAny().isPresent())
                .map(roles -> new RowRolesFinder.OfRuns(roles.key(), roles.timeColumns()))
                .orElse(new RowRolesFinder.OfRuns(List.of(), List.of()));
    }
}
