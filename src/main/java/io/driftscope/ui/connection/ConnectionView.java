package io.driftscope.ui.connection;

import io.driftscope.catalog.ConnectionCheck;
import io.driftscope.catalog.Preset;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import java.util.Locale;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The dialog that adds or edits a catalog. */
public final class ConnectionView {
    private final ConnectionViewModel model;
    private final Parent root;

    @FXML
    private VBox identity;

    @FXML
    private VBox fields;

    @FXML
    private TitledPane storage;

    @FXML
    private VBox steps;

    @FXML
    private Label refusal;

    public ConnectionView(ConnectionViewModel model) {
        this.model = model;
        this.root = Fxml.load(this);
        Form top = new Form();
        top.addChoice("Service", List.of(Preset.values()), Preset::title, model.preset())
                .setId("preset");
        if (model.isNew()) {
            top.addText("Name", "name", "prod, as in prod.analytics.orders", model.name());
        }
        identity.getChildren().add(top);
        model.preset().subscribe(this::showFields);
        storage.setExpanded(model.hasStorageProperties());
        model.testing().phase().subscribe(phase -> showSteps());
        Controls.showMessage(refusal, model.refusal());
    }

    public void show(Dialogs dialogs, Runnable onImport) {
        Button imports = Controls.button(
                "Import from PyIceberg, Spark or Trino…",
                () -> {
                    dialogs.closeTop();
                    onImport.run();
                },
                "link");
        Controls.show(imports, model.isNew());
        dialogs.show(new Dialogs.Dialog(
                model.isNew() ? "Add a catalog" : "Catalog " + model.name().get(),
                root,
                List.of(
                        imports,
                        Controls.spacer(),
                        Controls.button("Test connection", model::test),
                        Controls.button("Save", () -> model.save(dialogs::closeTop), "accent")),
                model::stop));
    }

    private void showFields(Preset preset) {
        fields.getChildren().setAll(form(preset.fields()));
        Form more = form(preset.storageFields());
        more.addLines("Other properties", model.others());
        storage.setContent(more);
    }

    private Form form(List<Preset.Field> wanted) {
        Form form = new Form();
        wanted.forEach(field -> form.addText(
                field.label() + (field.required() ? " *" : ""), field.key(), field.example(), model.value(field)));
        return form;
    }

    private void showSteps() {
        LatestTask<List<ConnectionCheck.Outcome>> testing = model.testing();
        steps.getChildren().clear();
        if (testing.is(LatestTask.Phase.RUNNING)) {
            Label stage = Controls.label("", "muted");
            stage.textProperty().bind(testing.stage());
            steps.getChildren().add(Controls.row(stage, Controls.button("Cancel", model::stop, "link")));
        }
        testing.result().ifPresent(outcomes -> {
            steps.getChildren()
                    .add(new HBox(
                            16, outcomes.stream().map(ConnectionView::step).toArray(Node[]::new)));
            outcomes.stream()
                    .filter(outcome -> !outcome.detail().isEmpty())
                    .forEach(outcome -> steps.getChildren()
                            .add(Controls.paragraph(
                                    (outcome.detail() + " " + outcome.advice()).strip(),
                                    outcome.status() == ConnectionCheck.Status.FAILED ? "problem-text" : "muted")));
        });
        Controls.show(steps, !steps.getChildren().isEmpty());
    }

    private static Node step(ConnectionCheck.Outcome outcome) {
        String status = outcome.status().name().toLowerCase(Locale.ROOT).replace('_', '-');
        Label label = Controls.label(outcome.step().title(), "step", status);
        label.setAccessibleText(outcome.step().title() + ": " + status);
        label.setGraphic(new FontIcon(
                switch (outcome.status()) {
                    case PASSED -> Feather.CHECK_CIRCLE;
                    case FAILED -> Feather.X_CIRCLE;
                    case NOT_TRIED -> Feather.CIRCLE;
                }));
        return label;
    }
}
