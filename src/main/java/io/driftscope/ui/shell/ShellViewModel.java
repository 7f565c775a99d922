package io.driftscope.ui.shell;

import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.services.Services;
import io.driftscope.settings.TableSettings;
import io.driftscope.store.Destination;
import io.driftscope.store.Exhibit;
import io.driftscope.store.UiState;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.state.UiStateModel;
import io.driftscope.ui.task.LatestTask;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Which table is open, and the choices that hold for the whole window. */
public final class ShellViewModel {
    private final TableContext context;
    private final CurrentAnalysis analysis;
    private final UiStateModel uiState;
    private final TableOpener opener;
    private final LatestTask<Arrival> opening;
    private final LatestTask<Subject> returning;
    private final ObjectProperty<Optional<String>> expiry = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<String>> resuming = new SimpleObjectProperty<>(Optional.empty());

    public ShellViewModel(Services services, TableContext context) {
        this.context = context;
        this.analysis = context.analysis();
        this.uiState = context.window().uiState();
        this.opener = new TableOpener(services);
        this.opening = context.tasks()
                .latestTask(unwanted -> unwanted.subject().session().close());
        this.returning = context.tasks().latestTask();
        returning.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
        analysis.subject().subscribe(subject -> subject.ifPresent(this::remember));
        analysis.subject().map(subject -> subject.map(Subject::comparison)).subscribe(comparison -> dismissExpiry());
    }

    /** Without a destination: the last visit, or on a first run the demo. */
    public void start(Optional<Destination> destination) {
        UiState state = uiState.now();
        if (destination.isPresent()) {
            open(destination.get());
        } else if (!state.tables().isEmpty()) {
            resume(state.tables().get(0));
        } else if (state.warehouses().isEmpty()) {
            openDemo();
        }
    }

    public void open(Destination destination) {
        UiState state = uiState.now();
        go("Opening the table", (progress, soFar) -> opener.open(destination, state, progress));
    }

    public void openDemo() {
        UiState state = uiState.now();
        go("Writing the demo", (progress, soFar) -> opener.openDemo(state, progress));
    }

    /** Loads the metadata again, and keeps A, B and the question. */
    public void refresh() {
        analysis.current().map(ShellViewModel::visit).ifPresentOrElse(this::resume, opening::retry);
    }

    private void resume(UiState.Visit visit) {
        ZoneId zone = zone().getValue();
        go("Opening the table", (progress, soFar) -> opener.resume(visit, zone, progress));
        resuming.set(Optional.of(visit.table()));
    }

    /** Whether the saved visit failed to open. It stays saved until the user moves on. */
    ObservableValue<Boolean> resumeFailed() {
        return Bindings.createBooleanBinding(
                () -> resuming.get().isPresent() && opening.is(LatestTask.Phase.FAILED), resuming, opening.phase());
    }

    /** Gives up the visit that failed to open. Its terms go too if they may read a lookup, which is left behind. */
    void openLatest() {
        resuming.get().ifPresent(table -> {
            UiState state = uiState.now();
            UiState known = state.lastVisitTo(table)
                            .filter(visit -> visit.asked(state.zone()).joins().isEmpty())
                            .isPresent()
                    ? state
                    : state.withoutTable(table);
            go("Opening the table", (progress, soFar) -> opener.open(Destination.of(table), known, progress));
        });
    }

    /** Says which saved snapshots had expired, for as long as their replacements are shown. */
    ObservableValue<Optional<String>> expiry() {
        return expiry;
    }

    void dismissExpiry() {
        expiry.set(Optional.empty());
    }

    private void go(String stage, LatestTask.Work<Arrival> work) {
        go(stage, work, subject -> {});
    }

    private void go(String stage, LatestTask.Work<Arrival> work, Consumer<Subject> onArrival) {
        leave();
        resuming.set(Optional.empty());
        opening.start(stage, work, arrival -> {
            arrival.warehouse().ifPresent(folder -> uiState.change(state -> state.withWarehouse(folder)));
            context.firstLook().set(arrival.firstLook());
            analysis.begin(Optional.of(arrival.subject()));
            expiry.set(arrival.expiry());
            onArrival.accept(arrival.subject());
        });
    }

    private void leave() {
        returning.clear();
        Optional<Subject> old = analysis.current();
        analysis.begin(Optional.empty());
        old.ifPresent(subject -> context.tasks().background(subject.session()::close));
    }

    public void close() {
        context.cancelWork();
        List.copyOf(context.window().dialogs().open()).forEach(context.window().dialogs()::close);
        leave();
    }

    private void remember(Subject subject) {
        UiState.Visit visit = visit(subject);
        uiState.change(state -> state.withVisit(visit));
    }

    private static UiState.Visit visit(Subject subject) {
        return UiState.Visit.of(subject.table(), subject.asked().pinned());
    }

    void useZone(ZoneId zone) {
        uiState.change(state -> state.withZone(zone));
        analysis.change(subject -> subject.with(subject.question().in(zone)));
    }

    /** Adds the question's terms to those that the team keeps for the table. */
    void saveTerms() {
        analysis.current().ifPresent(subject -> {
            context.settings()
                    .change(settings -> TableSettings.withTerms(settings, subject.table(), subject.question()));
            context.notices().say("Saved in the settings file");
        });
    }

    void toggleTheme() {
        boolean dark = !uiState.now().dark();
        uiState.change(state -> state.withDark(dark));
    }

    ObservableValue<ZoneId> zone() {
        return Bindings.createObjectBinding(
                () -> analysis.current()
                        .map(subject -> subject.question().zone())
                        .orElse(uiState.now().zone()),
                analysis.subject(),
                uiState.state());
    }

    public ObservableValue<String> title() {
        return analysis.subject()
                .map(subject -> subject.map(open -> open.table().name() + " – ").orElse("") + "Driftscope");
    }

    public ObservableValue<Optional<Instant>> loadedAt() {
        return opening.value().map(arrival -> arrival.map(Arrival::loadedAt));
    }

    LatestTask<?> opening() {
        return opening;
    }

    TableContext context() {
        return context;
    }

    /** Shows a stored question, asked now. Within the open table, the way back is kept. */
    public void reopen(AnalysisSpec stored, int metric, Consumer<Subject> onArrival) {
        reopen(stored, subject -> subject.showing(metric), onArrival);
    }

    /** Shows a pin's question at the moment of its answer, so that the figures are the pinned ones. */
    public void reopen(Exhibit pin, Consumer<Subject> onArrival) {
        reopen(pin.question(), subject -> subject.showing(pin.metric()).at(Instant.parse(pin.askedAt())), onArrival);
    }

    private void reopen(AnalysisSpec stored, UnaryOperator<Subject> adjust, Consumer<Subject> onArrival) {
        analysis.current()
                .filter(open -> open.table().reference().equals(stored.a().table()))
                .ifPresentOrElse(
                        open -> returning.start(
                                "Finding the snapshots",
                                (progress, soFar) -> adjust.apply(opener.subject(stored, open.session())),
                                subject -> {
                                    analysis.goTo(subject);
                                    onArrival.accept(subject);
                                }),
                        () -> go(
                                "Opening the table",
                                (progress, soFar) -> opener.reopen(stored, adjust, progress),
                                onArrival));
    }
}
