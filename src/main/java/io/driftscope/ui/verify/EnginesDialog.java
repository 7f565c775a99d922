package io.driftscope.ui.verify;

import io.driftscope.catalog.PropertyLines;
import io.driftscope.engine.EngineProfile;
import io.driftscope.engine.dialect.EngineTraits.ConnectionField;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.services.Services;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.EngineSetup;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;

/** Lists the team's engines, and adds or edits one. */
public final class EnginesDialog {
    private final EngineSetup setup;
    private final Context context;
    private final LatestTask<List<String>> saving;
    private final StringProperty name = new SimpleStringProperty("");
    private final ObjectProperty<Dialect> dialect = new SimpleObjectProperty<>(Dialect.TRINO);
    private final Map<String, StringProperty> fields = new LinkedHashMap<>();
    private final StringProperty others = new SimpleStringProperty("");
    private final CheckBox canonical = new CheckBox("Canonical, for tables whose catalog names no other");

    public EnginesDialog(Services services, Context context) {
        this.setup = new EngineSetup(services.settings(), services.secrets());
        this.context = context;
        this.saving = context.tasks().latestTask();
    }

    public void show() {
        VBox known = new VBox(2);
        Subscription listing = context.settings()
                .value()
                .subscribe(settings -> known.getChildren()
                        .setAll(EngineSettings.engines(settings).values().stream()
                                .map(this::line)
                                .toList()));
        VBox form = new VBox();
        dialect.subscribe(chosen -> form.getChildren().setAll(form(chosen)));
        Form identity = new Form();
        identity.addChoice("Engine", List.of(Dialect.values()), Dialect::label, dialect)
                .setId("dialect");
        identity.addText("Name", "name", "warehouse", name);
        Label problem = Controls.paragraph("", "problem-text");
        Controls.showMessage(
                problem,
                Bindings.createStringBinding(
                        () -> saving.failure()
                                .getValue()
                                .map(Throwable::getMessage)
                                .or(() -> saving.result()
                                        .map(warnings ->
                                                warnings.isEmpty() ? "" : "Saved, but: " + String.join(" ", warnings)))
                                .orElse(""),
                        saving.phase()));
        Button save = Controls.button("Test and save", this::save, "accent");
        save.disableProperty().bind(saving.phase().map(phase -> phase == LatestTask.Phase.RUNNING));
        VBox content = new VBox(10, known, identity, form, canonical, problem);
        content.setPrefWidth(580);
        context.dialogs().show(new Dialogs.Dialog("Engines", content, List.of(save), () -> {
            listing.unsubscribe();
            saving.clear();
        }));
    }

    private Form form(Dialect chosen) {
        Form form = new Form();
        List<ConnectionField> asked = new ArrayList<>(chosen.traits().connectionFields());
        asked.add(new ConnectionField(EngineProfile.CATALOG, "Catalog", "the engine's name for the Iceberg catalog"));
        for (ConnectionField field : asked) {
            form.addText(
                    field.label(),
                    field.property(),
                    field.prompt(),
                    fields.computeIfAbsent(field.property(), absent -> new SimpleStringProperty("")));
        }
        form.addLines("Other properties", others);
        return form;
    }

    private Node line(EngineProfile engine) {
        return Controls.row(
                Controls.rigid(engine.label(), "strong"),
                Controls.label(engine.property(EngineProfile.URL).orElse(""), "muted"),
                Controls.spacer(),
                Controls.iconButton(Feather.EDIT_2, "Edit " + engine.name(), () -> edit(engine)),
                Controls.iconButton(
                        Feather.TRASH_2,
                        "Remove " + engine.name(),
                        () -> context.dialogs()
                                .confirm(
                                        "Remove " + engine.name() + "?",
                                        "Its saved password is removed with it.",
                                        "Remove",
                                        () -> context.tasks()
                                                .inOrder(
                                                        () -> {
                                                            setup.remove(engine.name());
                                                            context.tasks().foreground(context.settings()::reload);
                                                        },
                                                        context.notices()::report))));
    }

    private void edit(EngineProfile engine) {
        name.set(engine.name());
        dialect.set(engine.dialect());
        Map<String, String> rest = new LinkedHashMap<>(engine.properties());
        rest.remove(EngineProfile.VERSION);
        fields.forEach((key, value) -> value.set(Objects.requireNonNullElse(rest.remove(key), "")));
        others.set(PropertyLines.format(rest));
    }

    private void save() {
        Map<String, String> typed = new LinkedHashMap<>();
        fields.forEach((key, value) -> typed.put(key, value.get().strip()));
        typed.values().removeIf(String::isEmpty);
        EngineProfile fromFields = new EngineProfile(
                name.get().isBlank() ? dialect.get().id() : name.get().strip(), dialect.get(), typed);
        List<String> lines = others.get().lines().toList();
        boolean isCanonical = canonical.isSelected();
        saving.start(
                "Trying the engine",
                (progress, soFar) -> {
                    typed.putAll(PropertyLines.parse(lines, "Under other properties, line"));
                    return setup.save(
                                    new EngineProfile(fromFields.name(), fromFields.dialect(), typed),
                                    isCanonical,
                                    progress)
                            .warnings();
                },
                warnings -> {
                    context.settings().reload();
                    if (warnings.isEmpty()) {
                        context.dialogs().closeTop();
                        context.notices().say("Saved the engine " + fromFields.name());
                    }
                });
    }
}
