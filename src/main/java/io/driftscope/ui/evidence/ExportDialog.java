package io.driftscope.ui.evidence;

import io.driftscope.evidence.Figures;
import io.driftscope.evidence.bundle.Disclosure;
import io.driftscope.evidence.bundle.Draft;
import io.driftscope.evidence.page.Block;
import io.driftscope.task.Plural;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Lane;
import io.driftscope.ui.kit.LanePane;
import io.driftscope.ui.kit.PageView;
import io.driftscope.workspace.Investigation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows what a bundle would give away, lets the user hold some of it back, and writes it. */
final class ExportDialog {
    private static final double TALLEST_CHOICES = 130;

    private final Backend backend;
    private final Context context;
    private final Investigation evidence;
    private final Lane<Draft> draft;
    private final Lane<String> saving;
    private final CheckBox aggregatesOnly = new CheckBox("Aggregates only, and no rows");
    private final List<CheckBox> kept = new ArrayList<>();
    private final FlowPane columns = new FlowPane(12, 6);

    ExportDialog(Backend backend, Context context, Investigation evidence) {
        this.backend = backend;
        this.context = context;
        this.evidence = evidence;
        this.draft = context.tasks().lane(Draft::close);
        this.saving = context.tasks().lane();
    }

    void show() {
        VBox contents = new VBox(8);
        draft.value().subscribe((old, ready) -> {
            old.ifPresent(gone -> context.tasks().background(gone::close));
            ready.ifPresent(found -> contents.getChildren().setAll(new PageView(describe(found), context.copier())));
            ready.filter(found -> columns.getChildren().isEmpty())
                    .ifPresent(found -> found.columns()
                            .forEach(name -> columns.getChildren().add(choice(name))));
        });
        saving.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
        aggregatesOnly.setOnAction(event -> prepare());
        LanePane preview = new LanePane(draft, contents);
        preview.setMinHeight(400);
        ScrollPane choices = new ScrollPane(columns);
        choices.setFitToWidth(true);
        choices.setMinHeight(Region.USE_PREF_SIZE);
        columns.heightProperty()
                .subscribe(height -> Platform.runLater(
                        () -> choices.setPrefViewportHeight(Math.min(TALLEST_CHOICES, height.doubleValue()))));
        VBox body = new VBox(
                10,
                Controls.row(
                        Controls.label("COLUMNS THAT MAY LEAVE THIS MACHINE", "section-title"),
                        Controls.button("All", () -> keepAll(true), "link", "fine"),
                        Controls.button("None", () -> keepAll(false), "link", "fine")),
                choices,
                aggregatesOnly,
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
                                () -> !draft.is(Lane.Phase.DONE) || saving.is(Lane.Phase.RUNNING),
                                draft.phase(),
                                saving.phase())));
        context.dialogs().show(new Dialogs.Dialog("Export the evidence", body, List.of(report, save), () -> {
            saving.clear();
            draft.clear();
        }));
        prepare();
    }

    private CheckBox choice(String name) {
        CheckBox box = new CheckBox(name);
        box.setMnemonicParsing(false);
        box.setSelected(true);
        box.setOnAction(event -> prepare());
        kept.add(box);
        return box;
    }

    private void keepAll(boolean keep) {
        kept.forEach(box -> box.setSelected(keep));
        prepare();
    }

    private void prepare() {
        List<String> dropped = kept.stream()
                .filter(box -> !box.isSelected())
                .map(CheckBox::getText)
                .toList();
        Disclosure disclosure = new Disclosure(dropped, aggregatesOnly.isSelected(), Disclosure.USUAL_ROWS);
        saving.clear();
        draft.clear();
        draft.start(
                "Gathering the evidence",
                (progress, soFar) -> Draft.of(evidence, disclosure, backend.sources(), progress));
    }

    private static List<Block> describe(Draft draft) {
        List<Block> blocks = new ArrayList<>(List.of(
                Block.text(Plural.of(draft.contents().size(), "file") + ", " + Figures.bytes(draft.bytes())
                        + " before compression."),
                new Block.Table(draft.grid())));
        draft.omissions().forEach(text -> blocks.add(Block.note(text)));
        return blocks;
    }

    private void save() {
        draft.result()
                .ifPresent(ready -> context.desktop()
                        .chooseTarget("Save the bundle", "evidence.zip")
                        .ifPresent(file -> saving.start(
                                "Writing the bundle", (progress, soFar) -> ready.save(file, progress), digest -> {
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
