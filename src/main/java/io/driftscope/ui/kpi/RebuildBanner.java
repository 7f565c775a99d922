package io.driftscope.ui.kpi;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.evidence.Figures;
import io.driftscope.evidence.bundle.Baseline;
import io.driftscope.evidence.scd2.KnownHistory;
import io.driftscope.ui.evidence.PageDialog;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Lane;
import io.driftscope.workspace.OutputFile;
import io.driftscope.workspace.OutputKind;
import io.driftscope.workspace.Rebuild;
import io.driftscope.workspace.State;
import io.driftscope.workspace.StoredQuestion;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Says that the table was swapped for a new one, and offers what can stand in for its past. */
public final class RebuildBanner extends VBox {
    public static final String BASELINE = "Compare with a baseline or a bundle…";
    public static final String SAVE_BASELINE = "Save a baseline…";

    private final Backend backend;
    private final Context context;
    private final Consumer<StoredQuestion> open;
    private final Map<String, State.Identity> lastSeen = new HashMap<>();

    public RebuildBanner(Backend backend, Context context, Consumer<StoredQuestion> open) {
        this.backend = backend;
        this.context = context;
        this.open = open;
        context.memory()
                .now()
                .tables()
                .forEach(visit -> Optional.ofNullable(visit.identity())
                        .ifPresent(identity -> lastSeen.put(visit.table(), identity)));
        Lane<Optional<Rebuild>> lane = context.tasks().lane();
        context.inquiry().subject().map(subject -> subject.map(Subject::table)).subscribe(table -> {
            lane.clear();
            getChildren().clear();
            table.ifPresent(opened -> {
                Optional<State.Identity> before = Optional.ofNullable(State.Identity.of(opened))
                        .map(identity -> lastSeen.put(opened.reference(), identity));
                lane.start(
                        "Looking at the table's past",
                        (progress, soFar) -> Rebuild.of(opened, before, backend.tables()::open),
                        found -> found.ifPresent(rebuild -> show(opened, rebuild)));
            });
        });
        managedProperty().bind(Bindings.isNotEmpty(getChildren()));
    }

    private void show(OpenTable table, Rebuild rebuild) {
        FlowPane offers = new FlowPane(16, 2);
        rebuild.predecessors()
                .forEach(old -> offers.getChildren()
                        .add(Controls.button(
                                "Compare with "
                                        + (old.name().equals(table.name())
                                                ? Figures.shortened(old.metadataFileName(), 30)
                                                : old.name()),
                                () -> context.inquiry()
                                        .current()
                                        .ifPresent(subject -> open.accept(StoredQuestion.of(
                                                new Comparison(KnownHistory.head(old), KnownHistory.head(table)),
                                                subject.question(),
                                                subject.rowOptions().matching(),
                                                subject.rowOptions().eventTime()))),
                                "link")));
        offers.getChildren()
                .addAll(
                        Controls.button(BASELINE, this::compareWithBaseline, "link"),
                        Controls.button("Dismiss", getChildren()::clear, "link"));
        VBox box = Controls.callout("warning", rebuild.sentence(table), Rebuild.ADVICE);
        box.getChildren().add(offers);
        getChildren().setAll(box);
    }

    public void compareWithBaseline() {
        context.inquiry()
                .current()
                .ifPresent(subject -> context.desktop()
                        .chooseFile("A baseline or a bundle")
                        .ifPresent(file ->
                                PageDialog.show(context, "Since " + file.getFileName(), List.of(), progress -> {
                                    Baseline baseline = Baseline.read(
                                            file, backend.folders().scratch(), progress);
                                    return baseline.describe(baseline.against(
                                            subject.session(),
                                            subject.comparison().b(),
                                            backend.sources(),
                                            progress));
                                })));
    }

    public void saveBaseline() {
        Lane<Path> saving = context.tasks().lane();
        saving.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
        context.inquiry()
                .current()
                .ifPresent(subject -> context.desktop()
                        .chooseTarget("Save the figures at B", "baseline.json")
                        .ifPresent(file -> saving.start(
                                "Saving the baseline",
                                (progress, soFar) -> {
                                    OutputFile target = context.outputs().file(file, OutputKind.BASELINE);
                                    Baseline.of(subject.session(), subject.comparison(), subject.question(), progress)
                                            .save(target);
                                    return file;
                                },
                                written -> context.notices().say("Wrote " + written))));
    }
}
