package io.driftscope.ui.rows;

import io.driftscope.diff.Matching;
import io.driftscope.diff.RemoteTable;
import io.driftscope.evidence.EngineChanges;
import io.driftscope.explain.EngineCounts;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.RowFocus;
import io.driftscope.ui.inquiry.Sequel;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.kit.LanePane;
import io.driftscope.workspace.SavedMatching;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Rows tab while an engine answers the questions. */
public final class EngineRowsView extends VBox {
    private static final int PAGE = 200;

    private record Found(EngineChanges changes, List<String> key, Optional<RowFocus> focus) {}

    private final Context context;

    /** For the thread that asks the engine. */
    private volatile Optional<RowFocus> focus = Optional.empty();

    public EngineRowsView(Context context, ObservableValue<Boolean> shown) {
        this.context = context;
        Sequel<Found> found = new Sequel<>(
                context.inquiry(),
                shown,
                context.tasks().lane(),
                "Asking the engine for the rows",
                subject -> List.of(
                        subject.session(),
                        subject.comparison(),
                        subject.question().filters()),
                (subject, progress, soFar) -> find(subject, focus, progress));
        context.inquiry().rowFocus().subscribe(narrowed -> {
            focus = narrowed;
            found.restart();
        });
        VBox page = Controls.styled(new VBox(), "page", "tight");
        found.lane()
                .value()
                .subscribe(result -> result.ifPresent(rows -> page.getChildren()
                        .setAll(
                                head(rows),
                                Controls.growing(GridTable.of(
                                        "engineRows", rows.changes().firstRows(), 3, context.copier())))));
        getChildren().add(Controls.growing(new LanePane(found.lane(), page)));
    }

    private Found find(Subject subject, Optional<RowFocus> narrowed, Progress progress) {
        Matching saved = SavedMatching.of(context.settings().now(), subject.comparison(), subject.question());
        Question question = subject.question();
        List<String> key = narrowed.flatMap(RowFocus::pairing)
                .map(RowFocus.Pairing::key)
                .or(() -> Optional.of(saved.key()).filter(columns -> !columns.isEmpty()))
                .orElseGet(() -> new EngineCounts(
                                subject.session(),
                                subject.comparison(),
                                subject.question().zone(),
                                progress)
                        .likelyKey());
        for (String condition : narrowed.map(RowFocus::conditions).orElse(List.of())) {
            question = question.plus(Question.Part.FILTER, condition);
        }
        return new Found(
                EngineChanges.of(
                        subject.session(),
                        (RemoteTable) subject.session().remote().orElseThrow(),
                        subject.comparison(),
                        new Matching(key, saved.ignored()),
                        question,
                        PAGE,
                        progress),
                key,
                narrowed);
    }

    /** The engine narrows the rows by their values, and not by their cause. */
    private Node head(Found found) {
        HBox head = Controls.row(
                Controls.rigid(found.changes().sentence(), "strong"),
                Controls.label(found.key().isEmpty() ? "No key" : "Key: " + String.join(", ", found.key()), "muted"));
        found.focus()
                .map(RowFocus::conditions)
                .filter(conditions -> !conditions.isEmpty())
                .ifPresent(conditions -> {
                    Button chip = Controls.button(
                            String.join(" and ", conditions),
                            () -> context.inquiry().rowFocus().set(Optional.empty()),
                            "choice",
                            "active");
                    chip.setGraphic(new FontIcon(Feather.X));
                    chip.setContentDisplay(ContentDisplay.RIGHT);
                    head.getChildren().add(chip);
                });
        return head;
    }
}
