package io.driftscope.ui.scd2;

import io.driftscope.engine.EngineProfile;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.report.Figures;
import io.driftscope.report.scd2.AuditText;
import io.driftscope.scd2.audit.Audit;
import io.driftscope.scd2.audit.Auditor;
import io.driftscope.scd2.audit.FaultAdvice;
import io.driftscope.scd2.audit.FaultKeys;
import io.driftscope.scd2.audit.FaultOrigin;
import io.driftscope.scd2.audit.FaultSql;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.Settings;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Cells;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.TaskPane;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The faults on the left, and on the right the chosen one: its reason, its commits and its entities. */
final class AuditPage {
    private static final int CASES = 1000;
    private static final int ORIGINS_SHOWN = 4;

    private final EntitiesViewModel model;
    private final LatestTask<Audit> latestTask;
    private final ListView<FaultKeys> faults = new ListView<>();
    private final VBox detail = Controls.growing(new VBox(8));
    private final Label headline = Controls.paragraph("", "strong");

    AuditPage(EntitiesViewModel model) {
        this.model = model;
        this.latestTask = model.latestTask(
                EntitiesViewModel.Page.AUDIT,
                "Auditing",
                () -> Optional.of(new Auditor.Depth(CASES, Auditor.USUAL_COMMITS)),
                List.of(),
                (table, depth, progress, soFar) -> table.analysis(table.settings())
                        .audit(auditor -> auditor.audit(depth, progress, soFar, everyCase -> {}))
                        .value());
        faults.setId("faults");
        faults.setMinWidth(250);
        faults.setPrefWidth(250);
        faults.setCellFactory(view -> Cells.of(AuditPage::line));
        faults.getSelectionModel()
                .selectedItemProperty()
                .subscribe(finding -> detail.getChildren().setAll(finding == null ? List.of() : describe(finding)));
        latestTask.value().subscribe(audit -> audit.ifPresent(this::show));
    }

    Node root() {
        ScrollPane scroll = Controls.growing(new ScrollPane(detail));
        scroll.setFitToWidth(true);
        return new TaskPane(latestTask, new VBox(8, headline, Controls.growing(new HBox(14, faults, scroll))));
    }

    private AuditText text(Audit audit) {
        return new AuditText(
                audit, model.inspected().getValue().orElseThrow().known().authors(), model.moments());
    }

    private void show(Audit audit) {
        int selected = Math.max(0, faults.getSelectionModel().getSelectedIndex());
        headline.setText(text(audit).headline());
        faults.getItems()
                .setAll(Stream.concat(
                                audit.found().stream(),
                                audit.findings().stream().filter(finding -> finding.keys() == 0))
                        .toList());
        faults.getSelectionModel()
                .clearAndSelect(Math.min(selected, faults.getItems().size() - 1));
    }

    private static Node line(FaultKeys finding) {
        Label title = Controls.label(
                finding.fault().title(), finding.keys() == 0 ? "muted" : "strong", finding.fails() ? "fault" : "sound");
        title.setGraphic(new FontIcon(
                finding.fails() ? Feather.ALERT_TRIANGLE : finding.keys() > 0 ? Feather.INFO : Feather.CHECK));
        return Controls.row(title, Controls.spacer(), Controls.rigid(Figures.count(finding.keys()), "muted"));
    }

    private List<Node> describe(FaultKeys finding) {
        if (latestTask.result().isEmpty()) {
            return List.of();
        }
        Audit audit = latestTask.result().get();
        AuditText text = text(audit);
        List<Node> parts = new ArrayList<>(List.of(Controls.paragraph((finding.keys() == 0
                        ? "No key has "
                        : Plural.of(finding.keys(), "key") + (finding.keys() == 1 ? " has " : " have "))
                + finding.fault().meaning() + ".")));
        if (finding.keys() > 0) {
            FaultAdvice.of(finding, audit.history())
                    .forEach(advice -> parts.add(
                            Controls.callout("plain", "Likely reason: " + advice.reason(), advice.prevention())));
            finding.origins().entrySet().stream()
                    .limit(ORIGINS_SHOWN)
                    .forEach(origin -> parts.add(origin(
                            model,
                            Plural.of(origin.getValue(), "key") + ": " + text.sentence(origin.getKey()),
                            origin.getKey())));
            parts.add(Controls.row(
                    Controls.label(
                            "Click a key to see its versions"
                                    + (finding.cases().size() < finding.caseCount()
                                            ? ". These are the first "
                                                    + Figures.count(
                                                            finding.cases().size()) + "."
                                            : "."),
                            "muted",
                            "fine"),
                    Controls.spacer(),
                    Controls.button("Copy SQL that finds them", () -> copySql(audit, finding), "link")));
            parts.add(GridTable.onRow(
                    GridTable.of(
                            "cases", text.cases(finding), 8, model.context().copier()),
                    row -> {
                        FaultKeys.Case found = finding.cases().get(row);
                        model.seek(new EntitiesViewModel.Sought(
                                found.key().toString(),
                                finding.fault().title() + ". "
                                        + found.origin().map(text::sentence).orElse(""),
                                found.origin()));
                    }));
        }
        audit.notes().forEach(note -> parts.add(Controls.paragraph(note, "muted", "fine")));
        return parts;
    }

    static Node origin(EntitiesViewModel model, String sentence, FaultOrigin origin) {
        HBox row = Controls.row(Controls.paragraph(sentence), Controls.spacer());
        origin.run().ifPresent(commit -> {
            Button show = Controls.button("Show the commit", () -> model.showCommit(commit), "link");
            show.setMinWidth(Region.USE_PREF_SIZE);
            row.getChildren().add(show);
        });
        return row;
    }

    private void copySql(Audit audit, FaultKeys finding) {
        Settings settings = model.context().settings().now();
        EngineProfile engine = model.inspected()
                .getValue()
                .orElseThrow()
                .analysis(settings)
                .policy()
                .canonical()
                .orElse(EngineProfile.of(Dialect.SPARK));
        try {
            model.context()
                    .copier()
                    .copy(
                            "the SQL for " + engine.label(),
                            new FaultSql(EngineSettings.target(settings, engine), audit.history(), audit.source())
                                    .of(finding));
        } catch (UserException untranslatable) {
            model.context().notices().report(untranslatable);
        }
    }
}
