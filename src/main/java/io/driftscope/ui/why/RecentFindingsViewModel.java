package io.driftscope.ui.why;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.RecentFindings;
import io.driftscope.explain.blame.Authors;
import io.driftscope.task.Progress;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.FirstLook;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.writers.WritersViewModel;
import java.util.Optional;

/** Moves a table that was opened without a comparison to its most serious recent finding, unless the user has acted. */
public final class RecentFindingsViewModel {
    private record Request(FirstLook look, Analysis analysis, Authors authors) {}

    private final TableContext context;
    private final WritersViewModel writers;
    private final LatestTask<RecentFindings> search;
    private Runnable onMove = () -> {};
    private boolean userHasActed;

    RecentFindingsViewModel(TableContext context, WritersViewModel writers) {
        this.context = context;
        this.writers = writers;
        CurrentAnalysis analysis = context.analysis();
        context.firstLook().subscribe(look -> userHasActed = false);
        analysis.subject().subscribe((left, now) -> {
            if (left.isPresent() && left.equals(context.firstLook().get().map(FirstLook::subject))) {
                context.firstLook().set(Optional.empty());
            }
        });
        this.search = new DependentTask<Request, RecentFindings>(
                        context.tasks(),
                        "Checking the last week of loads",
                        this::request,
                        (asked, progress, soFar) -> RecentFindings.search(
                                asked.look().subject().session(), asked.analysis(), asked.authors(), progress))
                .withPriority(Progress.Priority.HIGH)
                .afterSuccessOf(analysis.answer())
                .watch(context.firstLook(), analysis.subject(), writers.authors());
        search.phase().subscribe(phase -> {
            if (phase != LatestTask.Phase.IDLE && phase != LatestTask.Phase.RUNNING) {
                finish();
            }
        });
    }

    private Optional<Request> request() {
        return context.firstLook()
                .get()
                .filter(look -> context.analysis().current().equals(Optional.of(look.subject())))
                .flatMap(look -> writers.authors()
                        .getValue()
                        .filter(authors ->
                                authors.timeline().equals(look.subject().timeline()))
                        .map(authors -> new Request(
                                look, look.subject().analysis(context.settings().now()), authors)));
    }

    /** A search that failed or was cancelled leaves the table on its latest change. */
    private void finish() {
        Optional<RecentFindings> found = search.result();
        context.firstLook().get().ifPresent(look -> {
            Subject subject = look.subject();
            found.ifPresent(recent -> context.guiltyRuns().learn(subject.timeline(), recent.week(), recent.report()));
            found.filter(recent -> !userHasActed)
                    .flatMap(recent -> recent.showing(subject.asked(), look.keepsTerms()))
                    .ifPresent(shown -> {
                        context.analysis().goTo(new Subject(subject.session(), shown, subject.metric()));
                        onMove.run();
                    });
            context.firstLook().set(Optional.empty());
        });
    }

    /** After a click or a key, the findings are still marked in the list, but the window stays where it is. */
    public void userActed() {
        userHasActed = true;
    }

    public void onMove(Runnable action) {
        onMove = action;
    }

    LatestTask<RecentFindings> search() {
        return search;
    }
}
