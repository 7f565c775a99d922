package io.driftscope.ui.scd2;

import io.driftscope.catalog.HistoryColumns;
import io.driftscope.catalog.HistoryMapping;
import io.driftscope.catalog.HistorySetup;
import io.driftscope.evidence.scd2.KnownHistory;
import io.driftscope.scd2.HistoryTable;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.kit.Lane;
import io.driftscope.workspace.HistorySettings;
import io.driftscope.workspace.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Tells how the open table keeps its history. It also makes a hand-made history table known as one. */
public final class SetupDialog {
    public static final String TITLE = "Read as a history table…";

    private SetupDialog() {}

    public static void show(EntitiesViewModel model) {
        Context context = model.context();
        Subject subject = context.inquiry().current().orElseThrow();
        HistorySetup saved = HistorySettings.of(context.settings().now(), subject.table());
        Optional<HistoryTable> known = model.inspected().getValue().map(Inspected::history);
        // Dates and timestamps come first, and then the text and numbers that may hold one.
        List<String> times = subject.comparison().schemaB().columns().stream()
                .flatMap(field -> HistoryMapping.timeIn(field).stream())
                .sorted(Comparator.comparing(time -> time.kind() == HistoryColumns.Kind.ENCODED))
                .map(HistoryColumns.Time::name)
                .toList();
        Function<String, String> guess = pattern ->
                times.stream().filter(name -> name.matches(pattern)).findFirst().orElse("");
        ObjectProperty<String> from = new SimpleObjectProperty<>(
                known.map(table -> table.columns().from().name()).orElse(guess.apply("(?i).*(from|start).*")));
        ObjectProperty<String> to = new SimpleObjectProperty<>(
                known.map(table -> table.columns().to().name()).orElse(guess.apply("(?i).*(_to|end|until).*")));
        StringProperty key = new SimpleStringProperty(
                String.join("; ", known.map(HistoryTable::key).orElse(List.of())));
        StringProperty source = new SimpleStringProperty(saved.source().orElse(""));
        Form form = new Form();
        form.addText("Key", "entities", "columns or SQL, with ; between", key);
        form.addChoice("Valid from", times, name -> name, from);
        form.addChoice("Valid to", times, name -> name, to);
        form.addText("Source table", "source", "optional: finds missed changes and deletes", source);
        Lane<Settings> saving = context.tasks().lane();
        Label problem = Controls.problem(saving.problem());
        Runnable save = () -> {
            HistorySetup setup = saved.withBounds(from.get(), to.get())
                    .withKey(Stream.of(key.get().split(";", -1))
                            .map(String::strip)
                            .filter(part -> !part.isEmpty())
                            .toList())
                    .withSource(Optional.of(source.get().strip()).filter(text -> !text.isEmpty()));
            saving.start(
                    "Saving",
                    (progress, soFar) -> {
                        HistoryTable.of(KnownHistory.head(subject.table()), setup, Optional.empty());
                        HistorySetup whole = setup.withSource(setup.source()
                                .map(name -> model.backend()
                                        .tables()
                                        .open(name, progress)
                                        .reference()));
                        return model.backend()
                                .settings()
                                .update(settings ->
                                        settings.table(subject.table()).with(HistorySettings.HISTORY, whole));
                    },
                    written -> {
                        context.dialogs().closeTop();
                        context.settings().reload();
                    });
        };
        VBox body = new VBox(
                10,
                form,
                Controls.paragraph(
                        "Tombstones, other marks of an open version and renamed source columns go under \"history\" in the settings file.",
                        "muted",
                        "fine"),
                problem);
        body.setPrefWidth(540);
        context.dialogs()
                .show(new Dialogs.Dialog(
                        "History table " + subject.table().name(),
                        body,
                        List.of(Controls.button("Save", save, "accent")),
                        saving::clear));
    }
}
