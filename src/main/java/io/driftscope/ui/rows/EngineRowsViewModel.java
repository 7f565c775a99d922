package io.driftscope.ui.rows;

import io.driftscope.catalog.Comparison;
import io.driftscope.diff.Matching;
import io.driftscope.diff.RemoteTable;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.EngineChanges;
import io.driftscope.explain.EngineCounts;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.inquiry.RowFocus;
import io.driftscope.ui.kit.Lane;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
            RemoteTable engine = (RemoteTable) session.remote().orElseThrow();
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

    private final Context context;
    private final ObservableValue<Boolean> shown;
    private final Lane<Found> found;
    private Optional<Request> request = Optional.empty();

    EngineRowsViewModel(Context context, ObservableValue<Boolean> shown) {
        this.context = context;
        this.shown = shown;
        this.found = context.tasks().lane();
        Inquiry inquiry = context.inquiry();
        Stream.of(
                        inquiry.subject(),
                        inquiry.answer().phase(),
                        inquiry.rowFocus(),
                        context.settings().value(),
                        shown)
                .forEach(source -> source.subscribe(value -> follow()));
    }

    private void follow() {
        Inquiry inquiry = context.inquiry();
        Optional<Request> next = inquiry.current()
                .filter(subject -> subject.session().remote().isPresent())
                .map(subject -> new Request(
                        subject.session(),
                        subject.comparison(),
                        new Question(
                                List.of(),
                                List.of(),
                                subject.question().filters(),
                                subject.question().zone()),
                        subject.resolvedRowOptions(context.settings().now()).matching(),
                        inquiry.rowFocus().get()));
        if (!next.equals(request) || (!shown.getValue() && found.is(Lane.Phase.RUNNING))) {
            request = next;
            found.clear();
        }
        // The rows do not need the answer, and only wait so as not to hold it up.
        boolean due = inquiry.answer().is(Lane.Phase.DONE) || inquiry.answer().is(Lane.Phase.FAILED);
        if (shown.getValue() && due && found.is(Lane.Phase.IDLE)) {
            request.ifPresent(
                    asked -> found.start("Asking the engine for the rows", (progress, soFar) -> asked.find(progress)));
        }
    }

    Lane<Found> found() {
        return found;
    }
}
