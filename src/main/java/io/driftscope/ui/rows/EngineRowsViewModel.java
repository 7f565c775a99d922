package io.driftscope.ui.rows;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Matching;
import io.driftscope.compute.remote.RemoteTable;
import io.driftscope.explain.EngineCounts;
import io.driftscope.question.Question;
import io.driftscope.report.EngineChanges;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.RowFocus;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;

/** The changed rows, as an engine finds them. */
final class EngineRowsViewModel {
    private static final int PAGE = 200;

    record Found(EngineChanges changes, List<String> key, Optional<RowFocus> focus) {}

    /** All that the rows depend on. The engine is asked again whenever any of it changes. */
    private record Request(
            TableSession session,
            Comparison comparison,
            Question filters,
            Matching matching,
            Optional<RowFocus> focus) {
        Found find(Progress progress) {
            List<String> key = focus.flatMap(RowFocus::pairing)
                    .map(RowFocus.Pairing::key)
                    .or(() -> Optional.of(matching.key()).filter(columns -> !columns.isEmpty()))
                    .orElseGet(() -> new EngineCounts(session, comparison, filters.zone(), progress).likelyKey());
            Question question = filters;
            for (String condition : focus.map(RowFocus::conditions).orElse(List.of())) {
                question = question.plus(Question.Part.FILTER, condition);
            }
            RemoteTable engine = session.remote().orElseThrow();
            return new Found(
                    EngineChanges.of(
                            session,
                            engine,
                            comparison,
                            new Matching(key, matching.ignored()),
                            question,
                            PAGE,
                            progress),
                    key,
                    focus);
        }
    }

    private final TableContext context;

    private final LatestTask<Found> found;

    EngineRowsViewModel(TableContext context, ObservableValue<Boolean> shown) {
        this.context = context;
        CurrentAnalysis analysis = context.analysis();
        this.found = new DependentTask<Request, Found>(
                        context.tasks(),
                        "Asking the engine for the rows",
                        this::request,
                        (asked, progress, soFar) -> asked.find(progress))
                .onlyWhile(shown)
                .after(analysis.answer())
                .watch(
                        analysis.subject(),
                        analysis.rowFocus(),
                        context.settings().value());
    }

    private Optional<Request> request() {
        CurrentAnalysis analysis = context.analysis();
        return analysis.current()
                .filter(subject -> subject.session().remote().isPresent())
                .map(subject -> new Request(
                        subject.session(),
                        subject.comparison(),
                        new Question(
                                List.of(),
                                List.of(),
                                subject.question().filters(),
                                subject.question().zone()),
                        subject.resolvedOptions(context.settings().now()).matching(),
                        analysis.rowFocus().get()));
    }

    LatestTask<Found> found() {
        return found;
    }
}
