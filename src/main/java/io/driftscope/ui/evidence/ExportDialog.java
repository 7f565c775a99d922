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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Shows what a bundle would give away, lets the user hold some of it back, and writes it. */
final class ExportDialog {
    private final Backend backend;
    private final Context context;
    private final Investigation evidence;
    private final Lane<Draft> draft;
    private final Lane<String> saving;
    private final CheckBox aggregatesOnly = new CheckBox("Aggregates only, and no rows");
    private final Set<String> dropped = new LinkedHashSet<>();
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
        VBox body = new VBox(
                10,
                Controls.label("COLUMNS THAT MAY LEAVE THIS MACHINE", "section-title"),
                columns,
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
        CheckBox kept = new CheckBox(name);
        kept.setMnemonicParsing(false);
        kept.setSelected(true);
        kept.setOnAction(event -> {
            if (kept.isSelected()) {
                dropped.remove(name);
            } else {
                dropped.add(name);
            }
            prepare();
        });
        return kept;
    }

    private void prepare() {
        Disclosure disclosure =
                new Disclosure(List.copyOf(dropped), aggregatesOnly.isSelected(), Disclosure.USUAL_ROWS);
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
