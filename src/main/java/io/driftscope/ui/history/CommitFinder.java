package io.driftscope.ui.history;

import io.driftscope.explain.history.CommitEffect;
import io.driftscope.report.Figures;
import io.driftscope.task.Plural;
import io.driftscope.timeline.Commit;
import io.driftscope.ui.kit.Cells;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.DivergingBar;
import io.driftscope.ui.kit.Flyout;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The runs between A and B, ranked by their effect on the metric. Choosing one compares it with the state before. */
final class CommitFinder {
    private static final int ROWS_IN_SIGHT = 9;
    private static final double ROW_HEIGHT = 28;

    private final HistoryViewModel model;
    private final Function<Commit, String> writers;
    private final Flyout flyout = new Flyout();
    private final Label title = Controls.label("", "section-title");
    private final ListView<CommitEffect> list = Controls.styled(new ListView<>(), "choices");
    private DivergingBar.Scale scale = new DivergingBar.Scale(0, 0);

    CommitFinder(HistoryViewModel model, Function<Commit, String> writers) {
        this.model = model;
        this.writers = writers;
        list.setId("rankedCommits");
        list.setAccessibleText("Runs by effect");
        list.setPrefWidth(580);
        list.setPlaceholder(Controls.label("No run lies between A and B", "muted"));
        list.setCellFactory(view -> {
            ListCell<CommitEffect> cell = Cells.of(this::render);
            cell.setOnMouseClicked(click -> choose(cell.getItem()));
            return cell;
        });
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                choose(list.getSelectionModel().getSelectedItem());
            }
        });
    }

    void showBelow(Node anchor) {
        model.computePath();
        int commits = model.path(model.subject()).steps().size();
        list.setPrefHeight((Math.max(2, Math.min(ROWS_IN_SIGHT, commits)) * ROW_HEIGHT) + 4);
        Subscription updates = model.plot().subscribe(plot -> fill(commits));
        flyout.with(Controls.styled(new VBox(title, list), "panel"))
                .onHidden(updates::unsubscribe)
                .showBelow(anchor);
        list.requestFocus();
    }

    private void fill(int commits) {
        List<CommitEffect> ranking = model.ranking();
        scale = DivergingBar.Scale.of(
                ranking.stream().mapToDouble(effect -> effect.change().signedSize()));
        title.setText((ranking.size() < commits ? String.format(Locale.ROOT, "%,d OF ", ranking.size()) : "")
                + Plural.of(commits, "run").toUpperCase(Locale.ROOT) + " FROM A TO B, LARGEST EFFECT FIRST");
        list.getItems().setAll(ranking);
        list.getSelectionModel().selectFirst();
    }

    private Node render(CommitEffect effect) {
        Commit commit = effect.commit();
        double size = effect.change().signedSize();
        String time = model.subject().moments().brief(commit.time());
        String what = (effect.step().undone() ? "undone: " : "")
                + effect.step().run().operation() + "  " + writers.apply(commit);
        String amount = model.measure()
                .map(measure -> Figures.delta(effect.change(), measure))
                .orElse("");
        Label delta = Controls.signed(Controls.rigid(amount, "ranked-delta"), size);
        DivergingBar bar = new DivergingBar(size, scale);
        bar.setPrefWidth(110);
        bar.setMinWidth(110);
        HBox row = Controls.row(
                Controls.rigid(time, "strong"),
                Controls.label(Figures.printable(what), "muted"),
                Controls.spacer(),
                delta,
                bar);
        row.setAccessibleText(time + ", " + what + ", " + amount);
        return row;
    }

    private void choose(@Nullable CommitEffect effect) {
        if (effect != null) {
            flyout.hide();
            model.compare(effect.step().change());
        }
    }
}
