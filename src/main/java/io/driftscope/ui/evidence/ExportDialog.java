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
import io.driftscope.ui.kit.PageView;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.TaskPane;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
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
    private static final double MIN_PREVIEW_HEIGHT = 240;

    private final Services services;
    private final Context context;
    private final Investigation evidence;
    private final LatestTask<StagedBundle> draft;
    private final LatestTask<String> saving;
    private final CheckBox aggregatesOnly = new CheckBox("Aggregates only, and no rows");
    private final Choices columns = new Choices();
    private final Choices texts = new Choices();

    ExportDialog(Services services, Context context, Investigation evidence) {
        this.services = services;
        this.context = context;
        this.evidence = evidence;
        this.draft = context.tasks().latestTask(StagedBundle::close);
        this.saving = context.tasks().latestTask();
    }

    void show() {
        VBox contents = new VBox(8);
        contents.setMinHeight(MIN_PREVIEW_HEIGHT);
        VBox freeText =
                new VBox(6, Controls.label("FREE TEXT THAT LEAVES ONLY IF YOU TICK IT", "section-title"), texts.node());
        Controls.show(freeText, false);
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
        aggregatesOnly.setOnAction(event -> prepare());
        TaskPane preview = new TaskPane(draft, contents);
        preview.setMinHeight(Region.USE_PREF_SIZE);
        VBox body = new VBox(
                10,
                Controls.row(
                        Controls.label("COLUMNS THAT MAY LEAVE THIS MACHINE", "section-title"),
                        Controls.button("All", () -> keepAll(true), "link", "fine"),
                        Controls.button("None", () -> keepAll(false), "link", "fine")),
                columns.node(),
                aggregatesOnly,
                freeText,
                preview);
        body.setPrefWidth(780);
        Button report = Controls.button(
                "Preview the report",
                () -> draft.result()
                        .ifPresent(
                                found -> context.desktop().browse(found.report().toUri())));
        Button save = Controls.button("Save the bundle…", this::save, "accent");
        Stream.of(report, save)
                .forEach(button -> button.disableProperty()
                        .bind(Bindings.createBooleanBinding(
                                () -> !draft.is(LatestTask.Phase.DONE) || saving.is(LatestTask.Phase.RUNNING),
                                draft.phase(),
                                saving.phase())));
        context.dialogs().show(new Dialogs.Dialog("Export the evidence", body, List.of(report, save), () -> {
            saving.clear();
            draft.clear();
        }));
        prepare();
    }

    private void keepAll(boolean keep) {
        columns.tickAll(keep);
        prepare();
    }

    private void prepare() {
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

    private void save() {
        draft.result()
                .ifPresent(ready -> context.desktop()
                        .chooseTarget("Save the bundle", "evidence.zip")
                        .ifPresent(file -> saving.start(
                                "Writing the bundle",
                                (progress, soFar) ->
                                        ready.save(context.outputs().file(file, OutputKind.BUNDLE), progress),
                                digest -> {
                                    context.dialogs().closeTop();
                                    context.dialogs()
                                            .show(new Dialogs.Dialog(
                                                    "The bundle is saved",
                                                    new PageView(
                                                            List.of(
                                                                    Block.text(file.toString()),
                                                                    Block.note(
                                                                            "Quote its SHA-256 in the ticket, so that a reader can tell that the bundle is yours."),
                                                                    new Block.Code(digest)),
                                                            context.copier()),
                                                    List.of(Controls.button(
                                                            "Done", context.dialogs()::closeTop, "accent")),
                                                    () -> {}));
                                })));
    }
}
