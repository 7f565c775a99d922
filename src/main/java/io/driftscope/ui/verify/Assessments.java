package io.driftscope.ui.verify;

import io.driftscope.analysis.MetricAnalysis;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.question.Question;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Verification;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Keeps the current analysis's assessment up to date, and remembers each verification with the question that it belongs to. */
public final class Assessments {
    private record Asked(Comparison comparison, Question question, Optional<Instant> moment) {
        static Asked of(Subject subject) {
            return new Asked(
                    subject.comparison(),
                    subject.question(),
                    Optional.of(subject.askedAt()).filter(moment -> subject.readsClock()));
        }
    }

    /** @param stale is not read by the work, but a table with new commits gets other flags */
    private record Request(MetricAnalysis metrics, MetricDiff diff, boolean stale) {}

    private final CurrentAnalysis analysis;
    private final LatestTask<Assessment> latestTask;
    private final Map<Asked, Verification> verifications = new HashMap<>();
    private final TableContext context;

    public Assessments(TableContext context) {
        this.context = context;
        this.analysis = context.analysis();
        this.latestTask = new DependentTask<Request, Assessment>(
                        context.tasks(),
                        "Looking for risks",
                        this::request,
                        (asked, progress, soFar) ->
                                asked.metrics().assess(asked.diff(), progress).assessment())
                .withPriority(Progress.Priority.HIGH)
                .watch(analysis.answer().phase(), context.settings().value(), context.stale());
        analysis.subject().subscribe(subject -> {
            if (subject.isEmpty()) {
                verifications.clear();
            }
        });
        latestTask.value().subscribe(assessed -> publish());
        latestTask.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
    }

    private Optional<Request> request() {
        return analysis.current()
                .flatMap(subject -> analysis.completeAnswer()
                        .map(diff -> new Request(
                                new MetricAnalysis(
                                        subject.session(),
                                        subject.analysis(context.settings().now())),
                                diff,
                                context.stale().get())));
    }

    public void record(Subject subject, Verification verification) {
        verifications.put(Asked.of(subject), verification);
        publish();
    }

    private void publish() {
        Optional<Verification> done = analysis.current().map(subject -> verifications.get(Asked.of(subject)));
        analysis.assessment()
                .set(latestTask.result().map(found -> done.map(found::with).orElse(found)));
    }
}
