package io.driftscope.ui.rows;

import io.driftscope.analysis.Executor;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.report.Figures;
import io.driftscope.report.GridFormat;
import io.driftscope.report.RowGrids;
import io.driftscope.report.export.ExportFormat;
import io.driftscope.roles.Keys;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.ChangedRows;
import io.driftscope.rows.Changelog;
import io.driftscope.rows.RowChange;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.RowView;
import io.driftscope.rows.Tolerance;
import io.driftscope.rows.Transition;
import io.driftscope.settings.Setting;
import io.driftscope.settings.TableSettings;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.ui.grid.Pages;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The changed rows: how they are matched, narrowed, sorted and exported. */
public final class RowsViewModel {
    /** Up to this size of table, the changes are counted for the tab's badge before anyone asks. */
    private static final long COUNT_UNASKED_BYTES = 100L << 20;

    /** @param suggested whether the key is our guess */
    record Found(TableSession session, ChangeSummary summary, boolean suggested) {
        /** Whether all the rows can be sorted, searched and exported. If not, the first page is all there is. */
        boolean isComplete() {
            return Executor.of(session).readsFiles();
        }

        /** For a complete result only. */
        ChangedRows rows() {
            return new ChangedRows(session, summary.question());
        }
    }

    private record Request(Subject subject, RowChoices choices) {}

    private record ListRequest(Found found, RowView view) {}

    record Listing(Found found, RowView view, Pages<RowChange> pages) {}

    private final TableContext context;
    private final CurrentAnalysis analysis;
    private final LatestTask<Found> found;
    private final LatestTask<Listing> listing;
    private final LatestTask<String> keyCheck;
    private final LatestTask<OptionalLong> stepping;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final ObjectProperty<RowView> view = new SimpleObjectProperty<>(RowView.ALL);
    private final ObjectProperty<Tolerance> tolerance = new SimpleObjectProperty<>(Tolerance.NONE);
    private final LifeViewModel life;

    public RowsViewModel(TableContext context) {
        this.context = context;
        this.analysis = context.analysis();
        this.stepping = context.tasks().latestTask();
        this.life = new LifeViewModel(context);
        analysis.subject()
                .map(subject -> subject.map(Subject::table).map(OpenTable::metadataLocation))
                .subscribe(table -> tolerance.set(Tolerance.NONE));
        this.found = new DependentTask<Request, Found>(
                        context.tasks(),
                        "Comparing rows",
                        this::request,
                        (asked, progress, soFar) -> asked.choices().find(asked.subject(), progress))
                .onlyWhile(Bindings.createBooleanBinding(
                        () -> shown.get()
                                || analysis.current()
                                        .filter(RowsViewModel::isSmall)
                                        .isPresent(),
                        shown,
                        analysis.subject()))
                .after(analysis.answer())
                .watch(analysis.subject(), context.settings().value(), tolerance, analysis.rowFocus());
        found.value().subscribe(result -> view.set(RowView.ALL));
        this.listing = new DependentTask<ListRequest, Listing>(
                        context.tasks(),
                        "Sorting the rows",
                        () -> found.result().map(result -> new ListRequest(result, view.get())),
                        (asked, progress, soFar) -> list(asked, progress))
                .onlyWhile(shown)
                .watch(found.value(), view);
        this.keyCheck = new DependentTask<Found, String>(
                        context.tasks(),
                        "Checking the key",
                        () -> found.result().filter(Found::isComplete),
                        (result, progress, soFar) -> keyWarning(result.rows().repeatedKeys(progress)))
                .onlyWhile(shown)
                .watch(found.value());
    }

    private static boolean isSmall(Subject subject) {
        return Executor.of(subject.session()).readsFiles()
                && Stream.of(subject.comparison().a(), subject.comparison().b())
                        .flatMap(side -> side.snapshot().stream())
                        .map(snapshot -> snapshot.summary() == null
                                ? ""
                                : snapshot.summary().getOrDefault("total-files-size", ""))
                        .allMatch(bytes -> bytes.matches("\\d{1,18}") && Long.parseLong(bytes) < COUNT_UNASKED_BYTES);
    }

    /** The rows are the same whichever metric is shown. */
    private Optional<Request> request() {
        return analysis.current()
                .map(subject -> new Request(
                        subject.showing(0),
                        RowChoices.of(
                                subject,
                                context.settings().now(),
                                tolerance.get(),
                                analysis.rowFocus().get())));
    }

    private Listing list(ListRequest asked, Progress progress) {
        Found result = asked.found();
        ChangedRows rows = result.rows();
        List<RowChange> first = result.isComplete()
                ? rows.page(asked.view(), 0, Pages.SIZE, progress)
                : Executor.of(result.session()).firstRows(result.summary(), Pages.SIZE, progress);
        return new Listing(
                result,
                asked.view(),
                new Pages<>(
                        result.isComplete() ? rows.count(asked.view(), progress) : first.size(),
                        first,
                        (offset, size, paging) -> rows.page(asked.view(), offset, size, paging),
                        context.tasks(),
                        context.notices()));
    }

    private static String keyWarning(long repeated) {
        return repeated == 0 ? "" : Plural.of(repeated, "changed key") + (repeated == 1 ? " repeats" : " repeat");
    }

    void toggle(ChangeKind kind) {
        if (!isComplete()) {
            return;
        }
        Set<ChangeKind> kinds = new HashSet<>(view.get().kinds());
        if (!kinds.remove(kind)) {
            kinds.add(kind);
        }
        view.set(view.get().withKinds(kinds));
    }

    /** Ascending, then descending, then by key again. */
    void sortBy(RowColumn column, boolean byAfter) {
        if (!isComplete()) {
            context.notices().say("The rows that an engine sends cannot be sorted");
            return;
        }
        RowView.Sort ascending = new RowView.Sort(column.position(), byAfter, false);
        RowView.Sort descending = new RowView.Sort(column.position(), byAfter, true);
        Optional<RowView.Sort> now = view.get().sort();
        view.set(view.get()
                .withSort(
                        now.equals(Optional.of(descending))
                                ? Optional.empty()
                                : Optional.of(now.equals(Optional.of(ascending)) ? descending : ascending)));
    }

    void findUpdate(long from, boolean forward, LongConsumer onFound) {
        listing.result()
                .filter(now -> now.found().isComplete())
                .ifPresent(now -> stepping.start(
                        "Looking for the next update",
                        (progress, soFar) -> now.found().rows().nextUpdate(now.view(), from, forward, progress),
                        place -> place.ifPresentOrElse(
                                onFound, () -> context.notices().say("No further row was updated"))));
    }

    LatestTask<List<Transition>> transitions(RowColumn column, int limit) {
        LatestTask<List<Transition>> latestTask = context.tasks().latestTask();
        found.result()
                .ifPresent(result -> latestTask.start(
                        "Counting transitions",
                        (progress, soFar) -> result.rows().transitions(column, limit, progress)));
        return latestTask;
    }

    /** Counts all of B, and says whether the columns tell its rows apart. */
    void judgeKey(List<String> key, LatestTask<String> latestTask) {
        Subject subject = subject();
        latestTask.start("Checking the key", (progress, soFar) -> {
            if (!Executor.of(subject.session()).readsFiles()) {
                return "The key is not checked while an engine answers.";
            }
            Keys.Check check = subject.browser().checkKey(key, progress);
            return check.isUnique()
                    ? "Unique in all " + Plural.of(check.rows(), "row") + " of B."
                    : "Not unique: B has " + Plural.of(check.rows(), "row") + " and "
                            + Plural.of(check.keys(), "different key") + ".";
        });
    }

    /** Saves the table's key, in place of the question's own. */
    void useKey(List<String> columns) {
        analysis.changeOptions(own -> own.withKey(List.of()));
        remember(TableSettings.KEY, columns);
    }

    /** Saves the table's ignored columns, in place of the question's own. */
    void ignore(List<String> columns) {
        analysis.changeOptions(own -> own.withIgnored(List.of()));
        remember(TableSettings.IGNORE, columns);
    }

    private void remember(Setting<List<String>> setting, List<String> columns) {
        OpenTable table = subject().comparison().b().table();
        context.settings().change(settings -> settings.table(table).with(setting, columns));
    }

    void export(ExportFormat format, boolean perCommit) {
        listing.result().ifPresent(now -> {
            Changelog log =
                    new Changelog(subject().session(), now.found().summary().question(), now.view());
            new Exporter(context)
                    .export(
                            subject().table().name() + "_changes",
                            format,
                            (progress, write) -> perCommit ? log.perCommit(progress, write) : log.net(progress, write));
        });
    }

    void copy(GridFormat format) {
        listing.result().ifPresent(now -> {
            Found result = now.found();
            List<RowColumn> columns = result.summary().columns();
            List<RowChange> first = now.pages().sample();
            context.copier()
                    .copy(
                            progress -> {
                                int size = Exporter.copyable(now.pages().size(), columns.size());
                                return RowGrids.changes(
                                        columns,
                                        result.isComplete()
                                                ? result.rows().page(now.view(), 0, size, progress)
                                                : first);
                            },
                            format);
        });
    }

    void showHistoryOf(RowChange change) {
        found.result()
                .filter(Found::isComplete)
                .map(Found::summary)
                .ifPresent(summary -> life.showHistoryOf(summary, change));
    }

    public BooleanProperty shown() {
        return shown;
    }

    public ObservableValue<String> badge() {
        return found.value()
                .map(result -> result.map(known -> Figures.count(known.summary().total()))
                        .orElse(""));
    }

    /** What the rows on screen answer, unless an engine sent them. */
    public Optional<RowQuestion> question() {
        return found.result()
                .filter(Found::isComplete)
                .map(result -> result.summary().question());
    }

    boolean isComplete() {
        return found.result().filter(Found::isComplete).isPresent();
    }

    /** What the rows are narrowed to. An engine leaves the cause out, so the label that names it would be untrue. */
    Optional<String> focusLabel() {
        boolean byCause = analysis.current()
                .filter(subject -> Executor.of(subject.session()).readsFiles())
                .isPresent();
        return analysis.rowFocus()
                .get()
                .map(focus -> byCause ? focus.label() : String.join(" and ", focus.conditions()))
                .filter(label -> !label.isEmpty());
    }

    Subject subject() {
        return analysis.current().orElseThrow();
    }

    TableContext context() {
        return context;
    }

    LatestTask<Found> found() {
        return found;
    }

    LatestTask<Listing> listing() {
        return listing;
    }

    ObservableValue<String> keyWarning() {
        return keyCheck.value().map(warning -> warning.orElse(""));
    }

    ObjectProperty<RowView> view() {
        return view;
    }

    ObjectProperty<Tolerance> tolerance() {
        return tolerance;
    }

    LifeViewModel life() {
        return life;
    }
}
