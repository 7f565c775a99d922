package io.driftscope.ui;

import io.driftscope.ui.evidence.BundleDialog;
import io.driftscope.ui.evidence.CheckDialog;
import io.driftscope.ui.evidence.EvidenceView;
import io.driftscope.ui.evidence.EvidenceViewModel;
import io.driftscope.ui.evidence.Handover;
import io.driftscope.ui.evidence.Pinboard;
import io.driftscope.ui.evidence.RetentionPanel;
import io.driftscope.ui.kit.Actions;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.shell.Workbench;
import io.driftscope.ui.state.Backend;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import java.util.function.BooleanSupplier;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Builds the views that keep and hand over evidence. */
final class EvidenceAssembly {
    private EvidenceAssembly() {}

    static void install(Pinboard pinboard) {
        Backend backend = pinboard.backend();
        Context context = pinboard.context();
        Workbench workbench = pinboard.workbench();
        EvidenceViewModel model = new EvidenceViewModel(backend, context);
        Handover handover = new Handover(model, pinboard);
        RetentionPanel retention = new RetentionPanel(context, backend.outputs());
        workbench.addTab(
                Workbench.Detail.EVIDENCE,
                "Evidence",
                () -> new EvidenceView(model, pinboard, handover).root(),
                model.shown(),
                model.investigation()
                        .map(now -> now.exhibits().isEmpty()
                                ? ""
                                : Integer.toString(now.exhibits().size())));

        Actions actions = context.actions();
        BooleanSupplier answered = () -> context.analysis().answer().is(LatestTask.Phase.DONE);
        BooleanSupplier open = () -> context.analysis().current().isPresent();
        Runnable pin = () -> pinboard.shown().ifPresent(model::pin);
        actions.add("Pin this result", "Shortcut+D", answered, pin);
        actions.add("Export the evidence…", "Shortcut+E", handover::export);
        actions.add("Copy the summary", "", handover::copySummary);
        actions.add(
                CheckDialog.TITLE,
                "",
                answered,
                () -> pinboard.shown().ifPresent(shown -> CheckDialog.show(context, backend.outputs(), shown)));
        actions.add(RetentionPanel.TITLE, "", open, retention::show);
        actions.add(RetentionPanel.RUNBOOK, "", open, retention::showRunbook);
        actions.add(
                BundleDialog.OPEN,
                "",
                () -> context.desktop()
                        .chooseFile("Open a bundle")
                        .ifPresent(new BundleDialog(backend, context)::show));
        List.of("Copy the summary", CheckDialog.TITLE, RetentionPanel.TITLE, RetentionPanel.RUNBOOK, BundleDialog.OPEN)
                .forEach(workbench::addToMenu);

        Button pinButton = Controls.button("Pin", pin, "small");
        pinButton.setId("pin");
        pinButton.setGraphic(new FontIcon(Feather.BOOKMARK));
        Controls.explain(pinButton, "Pin this result to the evidence (Ctrl+D)");
        pinButton
                .disableProperty()
                .bind(context.analysis().answer().phase().map(phase -> phase != LatestTask.Phase.DONE));
        Button export = Controls.button("Export", handover::export, "small");
        export.setId("exportEvidence");
        Controls.explain(export, "Export the evidence as a bundle (Ctrl+E)");
        List.of(retention.warning(), pinButton, export).forEach(workbench::addAction);
    }
}
