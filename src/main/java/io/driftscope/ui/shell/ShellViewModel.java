package io.driftscope.ui.shell;

import io.driftscope.diff.Matching;
import io.driftscope.question.Question;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.inquiry.Memory;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import io.driftscope.workspace.Destination;
import io.driftscope.workspace.State;
import io.driftscope.workspace.StoredQuestion;
import io.driftscope.workspace.TableSettings;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;

/** Which table is open, and the choices that hold for the whole window. */
public final class ShellViewModel {
    private final Context context;
    private final Inquiry inquiry;
    private final Memory memory;
    private final TableOpener opener;
    private final Lane<Arrival> opening;
    private final Lane<Subject> returning;

    public ShellViewModel(Backend backend, Context context) {
        this.context = context;
        this.inquiry = context.inquiry();
        this.memory = context.memory();
        this.opener = new TableOpener(backend);
        this.opening =
                context.tasks().lane(unwanted -> unwanted.subject().session().close());
        this.returning = context.tasks().lane();
        returning.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
        inquiry.subject().subscribe(subject -> subject.ifPresent(this::remember));
    }

    /** Without a destination: the last visit, or on a first run the demo. */
    public void start(Optional<Destination> destination) {
        State state = memory.now();
        if (destination.isPresent()) {
            open(destination.get());
        } else if (!state.tables().isEmpty()) {
            resume(state.tables().get(0));
        } else if (state.warehouses().isEmpty()) {
            openDemo();
        }
    }

    public void open(Destination destination) {
        State state = memory.now();
        go("Opening the table", (progress, soFar) -> opener.open(destination, state, progress));
    }

    public void openDemo() {
        State state = memory.now();
        go("Writing the demo", (progress, soFar) -> opener.openDemo(state, progress));
    }

    /** Loads the metadata again, and keeps A, B and the question. */
    public void refresh() {
        inquiry.current().map(ShellViewModel::visit).ifPresentOrElse(this::resume, opening::retry);
    }

    private void resume(State.Visit visit) {
        ZoneId zone = zone().getValue();
        go("Opening the table", (progress, soFar) -> opener.resume(visit, zone, progress));
    }

    private void go(String stage, Lane.Work<Arrival> work) {
        go(stage, work, subject -> {});
    }

    private void go(String stage, Lane.Work<Arrival> work, Consumer<Subject> onArrival) {
        leave();
        opening.start(stage, work, arrival -> {
            arrival.warehouse().ifPresent(folder -> memory.change(state -> state.withWarehouse(folder)));
            inquiry.begin(Optional.of(arrival.subject()));
            onArrival.accept(arrival.subject());
        });
    }

    private void leave() {
        returning.clear();
        Optional<Subject> old = inquiry.current();
        inquiry.begin(Optional.empty());
        old.ifPresent(subject -> context.tasks().background(subject.session()::close));
    }

    public void close() {
        context.tasks().cancelAll();
        List.copyOf(context.dialogs().open()).forEach(context.dialogs()::close);
        leave();
    }

    private void remember(Subject subject) {
        State.Visit visit = visit(subject);
        memory.change(state -> state.withVisit(visit));
    }

    private static State.Visit visit(Subject subject) {
        Question question = subject.question();
        return new State.Visit(
                subject.table().reference(),
                subject.comparison().a().id(),
                subject.comparison().b().id(),
                question.metrics(),
                question.dimensions(),
                question.filters(),
                subject.comparison().hasLookups()
                                || subject.comparison().isByValidity()
                                || subject.comparison().isAcrossTables()
                        ? StoredQuestion.of(
                                subject.comparison(), question, new Matching(List.of(), List.of()), Optional.empty())
                        : null,
                State.Identity.of(subject.table()));
    }

    void useZone(ZoneId zone) {
        memory.change(state -> state.withZone(zone));
        inquiry.change(subject -> subject.with(subject.question().in(zone)));
    }

    /** Adds the question's terms to those that the team keeps for the table. */
    void saveTerms() {
        inquiry.current().ifPresent(subject -> {
            context.settings()
                    .change(settings -> TableSettings.withTerms(settings, subject.table(), subject.question()));
            context.notices().say("Saved in the settings file");
        });
    }

    void toggleTheme() {
        boolean dark = !memory.now().dark();
        memory.change(state -> state.withDark(dark));
    }

    ObservableValue<ZoneId> zone() {
        return Bindings.createObjectBinding(
                () -> inquiry.current()
                        .map(subject -> subject.question().zone())
                        .orElse(memory.now().zone()),
                inquiry.subject(),
                memory.state());
    }

    public ObservableValue<String> title() {
        return inquiry.subject()
                .map(subject -> subject.map(open -> open.table().name() + " – ").orElse("") + "Driftscope");
    }

    public ObservableValue<Optional<Instant>> loadedAt() {
        return opening.value().map(arrival -> arrival.map(Arrival::loadedAt));
    }

    Lane<?> opening() {
        return opening;
    }

    Context context() {
        return context;
    }

    /** Shows a stored question. Within the open table, the way back is kept. */
    public void reopen(StoredQuestion stored, int metric, Consumer<Subject> onArrival) {
        inquiry.current()
                .filter(open -> open.table().reference().equals(stored.a().table()))
                .ifPresentOrElse(
                        open -> returning.start(
                                "Finding the snapshots",
                                (progress, soFar) -> new Subject(
                                        open.session(),
                                        opener.resolve(stored, open.table()),
                                        stored.question(),
                                        metric),
                                subject -> {
                                    inquiry.change(old -> subject);
                                    onArrival.accept(subject);
                                }),
                        () -> go(
                                "Opening the table",
                                (progress, soFar) -> opener.reopen(stored, metric, progress),
                                onArrival));
    }
}
