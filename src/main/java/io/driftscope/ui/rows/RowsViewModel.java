package io.driftscope.ui.rows;

import io.driftscope.catalog.OpenTable;
import io.driftscope.diff.ChangeKind;
import io.driftscope.diff.Keys;
import io.driftscope.diff.RowColumn;
import io.driftscope.evidence.ExportFormat;
import io.driftscope.evidence.Figures;
import io.driftscope.evidence.GridFormat;
import io.driftscope.evidence.RowGrids;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.ChangedRows;
import io.driftscope.rows.Changelog;
import io.driftscope.rows.RowChange;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.RowView;
import io.driftscope.rows.Tolerance;
import io.driftscope.rows.Transition;
import io.driftscope.task.Plural;
import io.driftscope.ui.grid.Pages;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.inquiry.Sequel;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import io.driftscope.workspace.Setting;
import io.driftscope.workspace.TableSettings;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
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
    record Found(ChangedRows rows, ChangeSummary summary, boolean suggested) {}

    record Listing(Found found, RowView view, Pages<RowChange> pages) {}

    private final Context context;
    private final Inquiry inquiry;
    private final Sequel<Found> found;
    private final Lane<Listing> listing;
    private final Lane<String> keyCheck;
    private final Lane<OptionalLong> stepping;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final ObjectProperty<RowView> view = new SimpleObjectProperty<>(RowView.ALL);
    private final ObjectProperty<Tolerance> tolerance = new SimpleObjectProperty<>(Tolerance.NONE);
    private final LifeViewModel life;
    private volatile Optional<RowChoices> choices = Optional.empty();

    public RowsViewModel(Context context) {
        this.context = context;
        this.inquiry = context.inquiry();
        this.listing = context.tasks().lane();
        this.keyCheck = context.tasks().lane();
        this.stepping = context.tasks().lane();
        this.life = new LifeViewModel(context);
        inquiry.subject().subscribe(subject -> choices = subject.map(this::choicesFor));
        this.found = new Sequel<>(
                        inquiry,
                        context.tasks().<Found>lane(),
                        "Comparing rows",
                        subject -> subject.showing(0),
                        (subject, progress, soFar) ->
                                choices.orElseThrow(CancellationException::new).find(subject, progress))
                .despiteFailure();
        found.wanted()
                .bind(Bindings.createBooleanBinding(
                        () -> shown.get()
                                || inquiry.current()
                                        .filter(RowsViewModel::isSmall)
                                        .isPresent(),
                        shown,
                        inquiry.subject()));
        Stream.of(context.settings().value(), tolerance, inquiry.rowFocus())
                .forEach(source -> source.subscribe(this::choose));
        inquiry.subject()
                .map(subject -> subject.map(Subject::table).map(OpenTable::metadataLocation))
                .subscribe(() -> tolerance.set(Tolerance.NONE));
        found.lane().value().subscribe(() -> {
            view.set(RowView.ALL);
            list();
            checkKey();
        });
        view.subscribe(this::list);
        shown.subscribe(() -> {
            if (listing.is(Lane.Phase.IDLE)) {
                list();
                checkKey();
            }
        });
    }

    private static boolean isSmall(Subject subject) {
        return subject.session().remote().isEmpty()
                && Stream.of(subject.comparison().a(), subject.comparison().b())
                        .flatMap(side -> side.snapshot().stream())
                        .map(snapshot -> snapshot.summary() == null
                                ? ""
                                : snapshot.summary().getOrDefault("total-files-size", ""))
                        .allMatch(bytes -> bytes.matches("\\d{1,18}") && Long.parseLong(bytes) < COUNT_UNASKED_BYTES);
    }

    private RowChoices choicesFor(Subject subject) {
        return RowChoices.of(
                subject,
                context.settings().now(),
                tolerance.get(),
                inquiry.rowFocus().get());
    }

    private void choose() {
        Optional<RowChoices> next = inquiry.current().map(this::choicesFor);
        if (!next.equals(choices)) {
            choices = next;
            found.restart();
        }
    }

    private void list() {
        RowView wanted = view.get();
        found.lane()
                .result()
                .filter(result -> shown.get())
                .ifPresentOrElse(
                        result -> listing.start(
                                "Sorting the rows",
                                (progress, soFar) -> new Listing(
                                        result,
                                        wanted,
                                        new Pages<>(
                                                result.rows().count(wanted, progress),
                                                result.rows().page(wanted, 0, Pages.SIZE, progress),
                                                (offset, size, paging) ->
                                                        result.rows().page(wanted, offset, size, paging),
                                                context.tasks(),
                                                context.notices()))),
                        listing::clear);
    }

    private void checkKey() {
        found.lane()
                .result()
                .filter(result -> shown.get())
                .ifPresentOrElse(
                        result -> keyCheck.start("Checking the key", (progress, soFar) -> {
                            long repeated = result.rows().repeatedKeys(progress);
                            return repeated == 0
                                    ? ""
                                    : Plural.of(repeated, "changed key") + (repeated == 1 ? " repeats" : " repeat");
                        }),
                        keyCheck::clear);
    }

    void toggle(ChangeKind kind) {
        Set<ChangeKind> kinds = new HashSet<>(view.get().kinds());
        if (!kinds.remove(kind)) {
            kinds.add(kind);
        }
        view.set(view.get().withKinds(kinds));
    }

    /** Ascending, then descending, then by key again. */
    void sortBy(RowColumn column, boolean byAfter) {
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
                .ifPresent(now -> stepping.start(
                        "Looking for the next update",
                        (progress, soFar) -> now.found().rows().nextUpdate(now.view(), from, forward, progress),
                        place -> place.ifPresentOrElse(
                                onFound, () -> context.notices().say("No further row was updated"))));
    }

    Lane<List<Transition>> transitions(RowColumn column, int limit) {
        Lane<List<Transition>> lane = context.tasks().lane();
        found.lane()
                .result()
                .ifPresent(result -> lane.start(
                        "Counting transitions",
                        (progress, soFar) -> result.rows().transitions(column, limit, progress)));
        return lane;
    }

    /** Counts all of B, and says whether the columns tell its rows apart. */
    void judgeKey(List<String> key, Lane<String> lane) {
        Subject subject = subject();
        lane.start("Checking the key", (progress, soFar) -> {
            Keys.Check check = subject.session()
                    .withRows(
                            subject.question().zone(),
                            progress,
                            access -> new Keys(access, subject.comparison())
                                    .check(subject.comparison().b(), key));
            return check.isUnique()
                    ? "Unique in all " + Plural.of(check.rows(), "row") + " of B."
                    : "Not unique: B has " + Plural.of(check.rows(), "row") + " and "
                            + Plural.of(check.keys(), "different key") + ".";
        });
    }

    /** Saves the table's key, in place of the question's own. */
    void useKey(List<String> columns) {
        inquiry.changeRowOptions(own -> own.withKey(List.of()));
        remember(TableSettings.KEY, columns);
    }

    /** Saves the table's ignored columns, in place of the question's own. */
    void ignore(List<String> columns) {
        inquiry.changeRowOptions(own -> own.withIgnored(List.of()));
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
        listing.result()
                .ifPresent(now -> context.copier()
                        .copy(
                                progress -> {
                                    List<RowColumn> columns =
                                            now.found().summary().columns();
                                    int size = Exporter.copyable(now.pages().size(), columns.size());
                                    return RowGrids.changes(
                                            columns, now.found().rows().page(now.view(), 0, size, progress));
                                },
                                format));
    }

    void follow(RowChange change) {
        found.lane().result().map(Found::summary).ifPresent(summary -> life.follow(summary, change));
    }

    public BooleanProperty shown() {
        return shown;
    }

    public ObservableValue<String> badge() {
        return found.lane()
                .value()
                .map(result -> result.map(known -> Figures.count(known.summary().total()))
                        .orElse(""));
    }

    /** What the rows on screen answer. */
    public Optional<RowQuestion> question() {
        return found.lane().result().map(result -> result.summary().question());
    }

    Subject subject() {
        return inquiry.current().orElseThrow();
    }

    Context context() {
        return context;
    }

    Lane<Found> found() {
        return found.lane();
    }

    Lane<Listing> listing() {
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
