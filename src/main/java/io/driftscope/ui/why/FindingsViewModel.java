package io.driftscope.ui.why;

import io.driftscope.analysis.DailyAnalysis;
import io.driftscope.analysis.FindingQuestions;
import io.driftscope.analysis.kpi.Periods;
import io.driftscope.compute.TableSession;
import io.driftscope.explain.Explanation;
import io.driftscope.findings.Finding;
import io.driftscope.findings.daily.DailyMetric;
import io.driftscope.question.Question;
import io.driftscope.report.findings.FindingText;
import io.driftscope.report.findings.ProofSql;
import io.driftscope.settings.Settings;
import io.driftscope.timeline.Lookups;
import io.driftscope.timeline.Run;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.RowFocus;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;

/** The metric by day that goes with an explanation's findings, and where each finding leads. */
final class FindingsViewModel {
    private record Request(TableSession session, Explanation explanation) {}

    private final TableContext context;
    private final CurrentAnalysis analysis;
    private final LatestTask<ProofSql> proving;
    private final LatestTask<Optional<DailyMetric>> daily;

    FindingsViewModel(TableContext context, LatestTask<Explanation> explanation, ObservableValue<Boolean> shown) {
        this.context = context;
        this.analysis = context.analysis();
        this.proving = context.tasks().latestTask();
        proving.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
        explanation.value().subscribe(found -> proving.clear());
        this.daily = new DependentTask<Request, Optional<DailyMetric>>(
                        context.tasks(),
                        "Reading the metric by day",
                        () -> explanation
                                .result()
                                .flatMap(found ->
                                        analysis.current().map(subject -> new Request(subject.session(), found))),
                        (asked, progress, soFar) -> new DailyAnalysis(asked.session())
                                .of(
                                        asked.explanation().diff(),
                                        asked.explanation().metric(),
                                        asked.explanation().findings(),
                                        progress))
                .onlyWhile(shown)
                .watch(explanation.value());
    }

    /** Its result is empty where there is nothing to chart. */
    LatestTask<Optional<DailyMetric>> daily() {
        return daily;
    }

    void showDay(DailyMetric days, LocalDate day) {
        analysis.change(subject -> subject.with(DailyAnalysis.onDay(subject.question(), days, day)));
    }

    /** Compares the runs that hold the rows. The question's filters go, as they would hide some of them. */
    void showRows(FindingText text) {
        text.finding().rows().ifPresent(listing -> {
            analysis.change(subject -> subject.with(Lookups.carry(subject.comparison(), listing.comparison()))
                    .with(Periods.remove(subject.question()).with(Question.Part.FILTER, List.of())));
            analysis.focusOn(new RowFocus(
                    text.label() + (text.segment().isEmpty() ? "" : " in " + text.segment()),
                    listing.filters(),
                    Optional.empty(),
                    Optional.of(new RowFocus.Pairing(
                            listing.matching().key(),
                            Optional.empty(),
                            listing.matching().ignored()))));
        });
    }

    void prove(Finding finding, Consumer<ProofSql> show) {
        Settings settings = context.settings().now();
        analysis.current()
                .ifPresent(subject -> proving.start(
                        "Writing the SQL",
                        (progress, soFar) -> ProofSql.of(
                                finding,
                                subject.session(),
                                subject.analysis(settings).policy(),
                                settings,
                                progress),
                        show));
    }

    void showRun(Run run) {
        analysis.compare(run.change());
    }

    /** A question whose metric the finding moves, unless it is the one that is being asked. */
    Optional<Question> questionAbout(Finding finding) {
        return analysis.current()
                .flatMap(subject -> FindingQuestions.about(finding, subject.comparison(), subject.question())
                        .filter(other -> !other.metrics()
                                        .equals(subject.question().metrics())
                                || !other.filters().equals(subject.question().filters())));
    }

    void ask(Question question) {
        analysis.ask(question);
    }
}
