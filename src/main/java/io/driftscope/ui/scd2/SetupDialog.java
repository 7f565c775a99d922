package io.driftscope.ui.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.scd2.Scd2Table;
import io.driftscope.settings.Scd2Settings;
import io.driftscope.settings.Settings;
import io.driftscope.table.Scd2Columns;
import io.driftscope.table.Scd2Mapping;
import io.driftscope.table.Scd2Setup;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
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

    private SetupDialog() {}

    public static void show(EntitiesViewModel model) {
        TableContext context = model.context();
        Subject subject = context.analysis().current().orElseThrow();
        Scd2Setup saved = Scd2Settings.of(context.settings().now(), subject.table());
        Optional<Scd2Table> known = model.inspected().getValue().map(Inspected::history);
        // Dates and timestamps come first, and then the text and numbers that may hold one.
        List<String> times = subject.comparison().schemaB().columns().stream()
                .flatMap(field -> Scd2Mapping.timeIn(field).stream())
                .sorted(Comparator.comparing(time -> time.kind() == Scd2Columns.Kind.ENCODED))
                .map(Scd2Columns.Time::name)
                .toList();
        Function<String, String> guess = pattern ->
                times.stream().filter(name -> name.matches(pattern)).findFirst().orElse("");
        ObjectProperty<String> from = new SimpleObjectProperty<>(
                known.map(table -> table.columns().from().name()).orElse(guess.apply("(?i).*(from|start).*")));
        ObjectProperty<String> to = new SimpleObjectProperty<>(
                known.map(table -> table.columns().to().name()).orElse(guess.apply("(?i).*(_to|end|until).*")));
        StringProperty key = new SimpleStringProperty(
                String.join("; ", known.map(Scd2Table::key).orElse(List.of())));
        StringProperty source = new SimpleStringProperty(saved.source().orElse(""));
        Form form = new Form();
        form.addText("Key", "entities", "columns or SQL, with ; between", key);
        form.addChoice("Valid from", times, name -> name, from);
        form.addChoice("Valid to", times, name -> name, to);
        form.addText("Source table", "source", "optional: finds missed changes and deletes", source);
        LatestTask<Settings> saving = context.tasks().latestTask();
        Label problem = Controls.problem(saving.problem());
        Runnable save = () -> {
            Scd2Setup setup = saved.withBounds(from.get(), to.get())
                    .withKey(Stream.of(key.get().split(";", -1))
                            .map(String::strip)
                            .filter(part -> !part.isEmpty())
                            .toList())
                    .withSource(Optional.of(source.get().strip()).filter(text -> !text.isEmpty()));
            saving.start(
                    "Saving",
                    (progress, soFar) -> {
                        Scd2Table.of(KnownScd2Table.head(subject.table()), setup, Optional.empty());
                        Scd2Setup whole = setup.withSource(setup.source()
                                .map(name -> model.services()
                                        .tables()
                                        .open(name, progress)
                                        .reference()));
                        return model.services()
                                .settings()
                                .update(settings ->
                                        settings.table(subject.table()).with(Scd2Settings.HISTORY, whole));
                    },
                    written -> {
                        context.window().dialogs().closeTop();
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
        context.window()
                .dialogs()
                .show(new Dialogs.Dialog(
                        "History table " + subject.table().name(),
                        body,
                        List.of(Controls.button("Save", save, "accent")),
                        saving::clear));
    }
}
