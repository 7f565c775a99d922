package io.driftscope.ui.evidence;

import io.driftscope.bundle.StagedBundle;
import io.driftscope.bundle.redaction.Disclosure;
import io.driftscope.file.OutputKind;
import io.driftscope.report.Figures;
import io.driftscope.report.page.Block;
import io.driftscope.services.Services;
import io.driftscope.store.Investigation;
import io.driftscope.task.Plural;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.kit.PageView;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.TaskPane;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows what a bundle would give away, lets the user hold some of it back, and writes it. */
final class ExportDialog {

    private final Services services;
    private final Context context;
    private final Investigation evidence;
    private final LatestTask<StagedBundle> draft;
    private final LatestTask<String> saving;
    private final Choices columns = new Choices();
    private final Choices texts = new Choices();

    @FXML
    private VBox body;

    @FXML
    private List<Node> buttons;

    @FXML
    private VBox contents;

    @FXML
    private VBox columnChoices;

    @FXML
    private CheckBox aggregatesOnly;

    @FXML
    private VBox freeText;

    ExportDialog(Services services, Context context, Investigation evidence) {
        this.services = services;
        this.context = context;
        this.evidence = evidence;
        this.draft = context.tasks().latestTask(StagedBundle::close);
        this.saving = context.tasks().latestTask();
        Fxml.load(this);
        columnChoices.getChildren().add(columns.node());
        freeText.getChildren().add(texts.node());
        draft.value().subscribe((old, ready) -> {
            old.ifPresent(gone -> context.tasks().background(gone::close));
            ready.ifPresent(found -> {
                contents.getChildren().setAll(describe(found));
                found.columns().forEach(name -> columns.offer(name, true, "", this::prepare));
                found.offers().forEach(offer -> {
                    texts.offer(offer.name(), false, offer.example(), this::prepare);
                    Controls.show(freeText, true);
                });
            });
        });
        saving.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
        TaskPane preview = new TaskPane(draft, contents);
        preview.setMinHeight(Region.USE_PREF_SIZE);
        body.getChildren().add(preview);
        buttons.forEach(button -> button.disableProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> !draft.is(LatestTask.Phase.DONE) || saving.is(LatestTask.Phase.RUNNING),
                        draft.phase(),
                        saving.phase())));
    }

    void show() {
        context.dialogs().show(new Dialogs.Dialog("Export the evidence", body, buttons, () -> {
            saving.clear();
            draft.clear();
        }));
        prepare();
    }

    @FXML
    void keepAll() {
        columns.tickAll(true);
        prepare();
    }

    @FXML
    void keepNone() {
        columns.tickAll(false);
        prepare();
    }

    @FXML
    void previewReport() {
        draft.result()
                .ifPresent(found -> context.desktop().browse(found.report().toUri()));
    }

    @FXML
    void prepare() {
        Disclosure disclosure = new Disclosure(
                columns.names(false), aggregatesOnly.isSelected(), Disclosure.USUAL_ROWS, texts.names(true));
        saving.clear();
        draft.clear();
        draft.start(
                "Gathering the evidence",
                (progress, soFar) -> StagedBundle.of(evidence, disclosure, services.analysis(), progress));
    }

    /** The list is as tall as its files, as the dialog itself scrolls. */
    private static Node describe(StagedBundle draft) {
        VBox page = new VBox(8);
        page.getChildren()
                .add(Controls.paragraph(Plural.of(draft.contents().size(), "file") + ", " + Figures.bytes(draft.bytes())
                        + " before compression."));
        draft.omissions().forEach(text -> page.getChildren().add(Controls.paragraph(text, "muted")));
        GridPane files = Controls.styled(new GridPane(), "facts");
        for (StagedBundle.Content file : draft.contents()) {
            Label size = Controls.rigid(Figures.bytes(file.bytes()), "muted");
            GridPane.setHalignment(size, HPos.RIGHT);
            files.addRow(files.getRowCount(), Controls.rigid(file.path()), size, Controls.paragraph(file.holds()));
        }
        page.getChildren().add(files);
        return page;
    }

    @FXML
    void save() {
        draft.result()
                .ifPresent(ready -> context.desktop()
                        .chooseTarget("Save the bundle", "evidence.zip")
                        .ifPresent(file -> saving.start(
                                "Writing the bundle",
                                (progress, soFar) ->
                                        ready.save(context.outputs().file(file, OutputKind.BUNDLE), progress),
                                digest -> showSaved(file, digest))));
    }

    private void showSaved(Path file, String digest) {
        List<Block> page = List.of(
                Block.text(file.toString()),
                Block.note("Quote its SHA-256 in the ticket, so that a reader can tell that the bundle is yours."),
                new Block.Code(digest));
        Dialogs dialogs = context.dialogs();
        Button done = Controls.button("Done", dialogs::closeTop, "accent");
        dialogs.closeTop();
        dialogs.show(new Dialogs.Dialog(
                "The bundle is saved", new PageView(page, context.copier()), List.of(done), () -> {}));
    }
}
