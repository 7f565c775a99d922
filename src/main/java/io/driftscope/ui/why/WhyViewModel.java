package io.driftscope.ui.why;

import io.driftscope.diff.Dimension;
import io.driftscope.evidence.ExplanationGrids;
import io.driftscope.evidence.Grid;
import io.driftscope.evidence.GridFormat;
import io.driftscope.evidence.Wording;
import io.driftscope.explain.Author;
import io.driftscope.explain.Authors;
import io.driftscope.explain.Cause;
import io.driftscope.explain.Explainer;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.Finding;
import io.driftscope.explain.Hints;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.inquiry.RowFocus;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import io.driftscope.ui.writers.WritersViewModel;
import io.driftscope.workspace.Settings;
import io.driftscope.workspace.TableSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The explanation of the shown metric. It follows every answer, as the headline needs it whichever tab is open. */
public final class WhyViewModel {
    private record Request(Subject subject, Hints hints, Authors authors) {}

    private final Context context;
    private final Inquiry inquiry;
    private final WritersViewModel writers;
    private final Lane<Explanation> lane;
    private Optional<Request> request = Optional.empty();

    public WhyViewModel(Context context, WritersViewModel writers) {
        this.context = context;
        this.inquiry = context.inquiry();
        this.writers = writers;
        this.lane = context.tasks().lane();
        Stream.of(
                        inquiry.subject(),
                        inquiry.answer().phase(),
                        writers.authors(),
                        context.settings().value())
                .forEach(source -> source.subscribe(this::follow));
        follow();
    }

    private void follow() {
        Optional<Request> next = inquiry.current()
                .filter(subject -> inquiry.answer().is(Lane.Phase.DONE))
                .flatMap(subject -> writers.authors()
                        .getValue()
                        .filter(authors -> authors.timeline().equals(subject.timeline()))
                        .map(authors -> new Request(
                                subject,
                                subject.resolvedRowOptions(context.settings().now())
                                        .hints(),
                                authors)));
        if (next.equals(request)) {
            return;
        }
        request = next;
        lane.clear();
        next.ifPresent(asked -> inquiry.answer()
                .result()
                .ifPresent(diff -> lane.start(
                        "Working out why",
                        (progress, soFar) -> new Explainer(asked.subject().session(), asked.authors())
                                .explain(diff, asked.subject().metric(), asked.hints(), progress))));
    }

    public Lane<Explanation> explanation() {
        return lane;
    }

    /** The key that is in use, or else the one that was asked for. */
    List<String> key() {
        return lane.result()
                .map(found -> found.basis().key())
                .or(() -> request.map(asked -> asked.hints().key()))
                .orElse(List.of());
    }

    /** Saves the table's key, in place of the question's own. Without columns, the key is inferred again. */
    void useKey(List<String> columns) {
        inquiry.changeRowOptions(own -> own.withKey(List.of()));
        save(entry -> columns.isEmpty() ? entry.without(TableSettings.KEY) : entry.with(TableSettings.KEY, columns));
    }

    void useEventTime(Optional<String> column) {
        // The question takes it too, or the event time of its KPI would still come first.
        inquiry.changeRowOptions(own -> own.withEventTime(column));
        save(entry -> column.map(name -> entry.with(TableSettings.EVENT_TIME, name))
                .orElseGet(() -> entry.without(TableSettings.EVENT_TIME)));
    }

    private void save(Function<Settings.Entry, Settings> change) {
        inquiry.current()
                .ifPresent(subject -> context.settings()
                        .change(settings -> change.apply(
                                settings.table(subject.comparison().b().table()))));
    }

    void showRows(Explanation explanation, Finding finding) {
        Wording wording = new Wording(explanation);
        String place = finding.place().filters().isEmpty()
                ? ""
                : (finding.place().isSegment() ? " in " : " ") + wording.place(finding.place());
        focus(
                explanation,
                wording.cause(finding) + place,
                finding.place().filters(),
                finding.cause().filter(cause -> !explanation.rebuilt()));
    }

    /** The rows of one cause or of all, in one group or in all. */
    void showRows(Explanation explanation, Optional<List<@Nullable String>> group, Optional<Cause> cause) {
        List<Dimension> dimensions = explanation.diff().dimensions();
        focus(
                explanation,
                cause.map(Cause::id).orElse("all changes")
                        + group.map(key -> " in " + new ExplanationGrids(explanation).groupName(key))
                                .orElse(""),
                group.map(key -> IntStream.range(0, key.size())
                                .mapToObj(i -> dimensions.get(i).condition(key.get(i)))
                                .toList())
                        .orElse(List.of()),
                cause);
    }

    private void focus(Explanation explanation, String label, List<String> conditions, Optional<Cause> cause) {
        // Asking for the same rows again must bring their tab forward again.
        inquiry.rowFocus().set(Optional.empty());
        inquiry.rowFocus()
                .set(Optional.of(new RowFocus(
                        label,
                        conditions,
                        cause.map(Cause::id),
                        Optional.of(new RowFocus.Pairing(
                                explanation.basis().key(), explanation.basis().eventTime())))));
    }

    void showCommit(Author author) {
        inquiry.current()
                .ifPresent(subject -> inquiry.compare(subject.timeline().changeOf(author.commit())));
    }

    void copy(Supplier<Grid> grid, GridFormat format) {
        context.copier().copy(progress -> grid.get(), format);
    }

    WritersViewModel writers() {
        return writers;
    }

    Context context() {
        return context;
    }
}
