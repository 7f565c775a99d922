package io.driftscope.ui.why;

import io.driftscope.report.Figures;
import io.driftscope.report.findings.FindingText;
import io.driftscope.report.findings.ProofSql;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.sql.SqlEditor;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.VBox;

/** The SQL that gives a finding's evidence: to run here, and for the table's canonical engine. */
final class ProofDialog {
    private static final double WIDTH = 760;
    private static final double HEIGHT = 340;

    private ProofDialog() {}

    static void show(WhyViewModel model, FindingText text) {
        model.findings().prove(text.finding(), proof -> show(model, text, proof));
    }

    private static void show(WhyViewModel model, FindingText text, ProofSql proof) {
        Dialogs dialogs = model.context().window().dialogs();
        Optional<ProofSql.Canonical> engine =
                proof.canonical().filter(canonical -> canonical.problem().isEmpty());
        TabPane versions = new TabPane(new Tab("Local", SqlEditor.readOnly(proof.local())));
        engine.ifPresent(canonical -> versions.getTabs()
                .add(new Tab(Figures.printable(canonical.engine()), SqlEditor.readOnly(canonical.script()))));
        versions.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        versions.setPrefHeight(HEIGHT);
        VBox content = new VBox(8, Controls.paragraph(text.evidence()), versions);
        if (engine.isEmpty()) {
            content.getChildren()
                    .add(Controls.paragraph(
                            proof.canonical()
                                    .flatMap(ProofSql.Canonical::problem)
                                    .orElse("To get this SQL for Spark, Trino or another engine, choose the table's "
                                            + "canonical engine in the Verify tab."),
                            "muted",
                            "fine"));
        }
        content.setPrefWidth(WIDTH);
        Button copy = Controls.button(
                "Copy the SQL",
                () -> model.context()
                        .copier()
                        .copy(
                                "the SQL",
                                engine.filter(any ->
                                                versions.getSelectionModel().isSelected(1))
                                        .map(ProofSql.Canonical::script)
                                        .orElse(proof.local())));
        Button run = Controls.button(
                "Run it locally",
                () -> {
                    dialogs.closeTop();
                    model.runSql(proof.local());
                },
                "accent");
        dialogs.show(new Dialogs.Dialog("The SQL that proves it", content, List.of(copy, run), () -> {}));
    }
}
