package io.driftscope.ui.connection;

import io.driftscope.services.Services;
import io.driftscope.settings.importer.CatalogImport;
import io.driftscope.settings.importer.ImportedCatalog;
import io.driftscope.store.Catalogs;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.VBox;

/** Offers the catalogs of another tool's configuration. */
public final class ImportDialog {
    private final Services services;
    private final Context context;
    private final LatestTask<List<ImportedCatalog>> reading;
    private final LatestTask<List<String>> saving;
    private final VBox found = new VBox(10);
    private final List<ImportedCatalog> ticked = new ArrayList<>();

    public ImportDialog(Services services, Context context) {
        this.services = services;
        this.context = context;
        this.reading = context.tasks().latestTask();
        this.saving = context.tasks().latestTask();
    }

    public void show() {
        Button save = Controls.button("Import", this::save, "accent");
        found.setPrefWidth(560);
        reading.phase().subscribe(phase -> {
            list();
            save.setDisable(ticked.isEmpty());
        });
        saving.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
        context.dialogs()
                .show(new Dialogs.Dialog(
                        "Import catalogs",
                        found,
                        List.of(
                                Controls.button(
                                        "Choose a file…",
                                        () -> context.desktop()
                                                .chooseFile("Import catalogs")
                                                .ifPresent(file -> read(() -> List.of(file)))),
                                Controls.spacer(),
                                save),
                        reading::clear));
        read(() -> CatalogImport.usualFiles(services.secrets().environment()));
    }

    private void read(Supplier<List<Path>> files) {
        reading.start(
                "Reading catalogs",
                (progress, soFar) -> files.get().stream()
                        .flatMap(file ->
                                CatalogImport.read(file, services.secrets().environment()).stream())
                        .toList());
    }

    private void list() {
        ticked.clear();
        found.getChildren()
                .setAll(Controls.paragraph(
                        "From a .pyiceberg.yaml, a spark-defaults.conf or a Trino catalog's .properties file.",
                        "muted"));
        reading.failure()
                .getValue()
                .ifPresent(failure -> found.getChildren()
                        .add(Controls.paragraph(String.valueOf(failure.getMessage()), "problem-text")));
        reading.result()
                .orElse(List.of())
                .forEach(catalog -> found.getChildren().add(line(catalog)));
    }

    private Node line(ImportedCatalog catalog) {
        boolean taken = context.settings().now().catalogNames().stream().anyMatch(catalog.name()::equalsIgnoreCase);
        CheckBox box = new CheckBox(catalog.name() + (taken ? " (replaces the catalog of that name)" : ""));
        box.setMnemonicParsing(false);
        box.selectedProperty().subscribe((was, is) -> {
            if (is) {
                ticked.add(catalog);
            } else {
                ticked.remove(catalog);
            }
        });
        box.setSelected(catalog.obstacle().isEmpty() && !taken);
        box.setDisable(catalog.obstacle().isPresent());
        return new VBox(
                3,
                box,
                Controls.paragraph(
                        catalog.obstacle()
                                .orElseGet(() -> (catalog.properties().get("type") + " catalog. "
                                                + String.join(" ", catalog.notes()))
                                        .strip()),
                        "muted",
                        "fine"));
    }

    private void save() {
        List<ImportedCatalog> wanted = List.copyOf(ticked);
        saving.start(
                "Saving the catalogs",
                (progress, soFar) -> wanted.stream()
                        .flatMap(catalog -> services.catalogs().save(catalog.name(), catalog.properties()).stream())
                        .distinct()
                        .toList(),
                askedEachRun -> {
                    context.dialogs().closeTop();
                    context.settings().reload();
                    if (askedEachRun.isEmpty()) {
                        context.notices().say("Imported " + Plural.of(wanted.size(), "catalog"));
                    } else {
                        context.notices().report(new UserException(Catalogs.notKept(askedEachRun), ""));
                    }
                });
    }
}
