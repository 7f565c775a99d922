package io.driftscope.ui.snapshots;

import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Moments;
import io.driftscope.timeline.Commit;
import io.driftscope.ui.desktop.Copier;
import io.driftscope.ui.desktop.CopyMenu;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.writers.AuthorPanel;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Separator;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** All that metadata records about one commit. */
final class CommitSummary {
    private CommitSummary() {}

    static void show(Commit commit, SnapshotsViewModel model, Node anchor) {
        Moments moments = model.subject().moments();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("snapshot", Long.toString(commit.id()));
        commit.parentId().ifPresent(parent -> facts.put("parent", Long.toString(parent)));
        facts.put("committed", moments.exact(commit.time()) + " " + moments.zone());
        facts.put("operation", commit.operation());
        Instant now = model.context().window().clock().instant();
        model.forecastOf(commit)
                .ifPresent(forecast ->
                        facts.put("retention", forecast.brief(now) + "; protected by " + forecast.protectedBy()));
        new TreeMap<>(commit.summary()).forEach(facts::putIfAbsent);

        GridPane table = Controls.styled(new GridPane(), "facts");
        facts.forEach((key, value) -> {
            Label text = Controls.paragraph(Figures.printable(value), "code");
            text.setMaxWidth(340);
            table.addRow(table.getRowCount(), Controls.rigid(Figures.printable(key), "muted"), text);
        });
        AuthorPanel author = new AuthorPanel(model.writers(), model.writers().authorOf(commit));
        author.setMaxWidth(500);
        ScrollPane scroll = new ScrollPane(new VBox(10, author, new Separator(), table));
        scroll.setMaxHeight(440);
        scroll.setFitToWidth(true);
        Grid grid = new Grid(
                List.of(Grid.Column.text("key"), Grid.Column.text("value")),
                facts.entrySet().stream()
                        .map(fact -> List.of(Grid.Cell.of(fact.getKey()), Grid.Cell.of(fact.getValue())))
                        .toList());
        Copier copier = model.context().copier();
        HBox head = Controls.row(
                Controls.label("COMMIT SUMMARY", "section-title"),
                Controls.spacer(),
                Controls.button(
                        "Copy id", () -> copier.copy("the snapshot id", Long.toString(commit.id())), "flat", "small"),
                CopyMenu.button(format -> copier.copy(progress -> grid, format)));
        new Flyout().with(Controls.styled(new VBox(head, scroll), "panel")).showBeside(anchor);
    }
}
