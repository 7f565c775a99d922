package io.driftscope.ui.evidence;

import io.driftscope.services.Services;
import io.driftscope.store.Exhibit;
import io.driftscope.store.Investigation;
import io.driftscope.store.InvestigationStore;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import io.driftscope.ui.state.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The investigation in hand. Every change is saved at once. */
public final class EvidenceViewModel {
    private final Context context;
    private final InvestigationStore store;
    private final ObjectProperty<Investigation> investigation = new SimpleObjectProperty<>(Investigation.titled(""));
    private final ObservableList<InvestigationStore.Saved> others = FXCollections.observableArrayList();
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private Path file;
    /** Counts changes, so that what a save read back never replaces something newer. */
    private long edition;

    public EvidenceViewModel(Services services, Context context) {
        this.context = context;
        this.store = new InvestigationStore(services.folders());
        this.file = store.newFile();
        list(true);
        shown.subscribe((was, isShown) -> {
            if (isShown) {
                list(false);
            }
        });
    }

    private void list(boolean resume) {
        long started = edition;
        context.tasks()
                .inOrder(
                        () -> {
                            InvestigationStore.Listing listing = store.list();
                            context.tasks().foreground(() -> {
                                others.setAll(listing.saved());
                                if (started == edition) {
                                    listing.saved().stream()
                                            .filter(saved ->
                                                    resume || saved.file().equals(file))
                                            .findFirst()
                                            .ifPresent(this::take);
                                }
                                listing.problem().ifPresent(context.notices()::report);
                            });
                        },
                        context.notices()::report);
    }

    private void take(InvestigationStore.Saved saved) {
        edition++;
        file = saved.file();
        investigation.set(saved.investigation());
    }

    void open(InvestigationStore.Saved saved) {
        take(saved);
        list(false);
    }

    void startAnother() {
        open(new InvestigationStore.Saved(store.newFile(), Investigation.titled("")));
    }

    void delete() {
        Path doomed = file;
        context.tasks()
                .inOrder(
                        () -> {
                            if (Files.exists(doomed)) {
                                store.delete(doomed);
                            }
                        },
                        context.notices()::report);
        startAnother();
    }

    void change(UnaryOperator<Investigation> change) {
        Investigation before = investigation.get();
        Investigation after = change.apply(before);
        if (after.equals(before)) {
            return;
        }
        Path target = file;
        long mine = ++edition;
        investigation.set(after);
        context.tasks()
                .inOrder(
                        () -> {
                            Investigation saved = store.update(target, before, change);
                            context.tasks().foreground(() -> {
                                if (mine == edition) {
                                    investigation.set(saved);
                                }
                            });
                        },
                        context.notices()::report);
    }

    /** The pin is found again by its question and time, as the command line may have moved it meanwhile. */
    void edit(Exhibit pin, BiFunction<Investigation, Integer, Investigation> change) {
        change(now -> IntStream.range(0, now.exhibits().size())
                .filter(i -> isSamePin(now.exhibits().get(i), pin))
                .boxed()
                .findFirst()
                .map(position -> change.apply(now, position))
                .orElse(now));
    }

    private static boolean isSamePin(Exhibit one, Exhibit other) {
        return one.described("", "").equals(other.described("", ""));
    }

    public void pin(Exhibit exhibit) {
        if (investigation.get().exhibits().stream().anyMatch(pin -> isSamePin(pin, exhibit))) {
            context.notices().say("This result is already pinned");
            return;
        }
        if (investigation.get().exhibits().size() >= Investigation.MAX_EXHIBITS) {
            context.notices()
                    .report(new UserException(
                            "An investigation holds up to " + Plural.of(Investigation.MAX_EXHIBITS, "pin") + ".",
                            "Start another in the Evidence tab."));
            return;
        }
        change(now -> (now.title().isBlank() ? now.withTitle(exhibit.title()) : now)
                .plus(exhibit)
                .at(exhibit));
        context.notices().say("Pinned to the evidence");
    }

    public ObservableValue<Investigation> investigation() {
        return investigation;
    }

    List<InvestigationStore.Saved> others() {
        return others.stream().filter(saved -> !saved.file().equals(file)).toList();
    }

    public BooleanProperty shown() {
        return shown;
    }

    Context context() {
        return context;
    }
}
