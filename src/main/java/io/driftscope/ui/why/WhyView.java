package io.driftscope.ui.why;

import io.driftscope.explain.Explanation;
import io.driftscope.report.Figures;
import io.driftscope.report.explain.Answer;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.kit.IncrementalPane;
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.task.TaskPane;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Why tab. */
public final class WhyView {
    private final WhyViewModel model;
    private final Runnable showSchema;
    private final Parent root;

    @FXML
    private VBox page;

    public WhyView(WhyViewModel model, Runnable showSchema) {
        this.model = model;
        this.showSchema = showSchema;

        // Until there is an answer, the tab shows the answer's progress.
        TaskPane panes =
                new TaskPane(model.context().analysis().answer(), new TaskPane(model.explanation(), Fxml.load(this)));
        this.root = new VBox(Controls.growing(panes), new BasisBar(model));
        IncrementalPane pane = new IncrementalPane(page);
        model.explanation()
                .value()
                .subscribe(found -> pane.show(found.map(this::parts).orElse(List.of())));
    }

    public Parent root() {
        return root;
    }

    private List<Supplier<Node>> parts(Explanation explanation) {
        List<Supplier<Node>> parts = new ArrayList<>();
        if (!explanation.notes().isEmpty()) {
            parts.add(() -> new VBox(
                    page.getSpacing(),
                    explanation.notes().stream()
                            .map(note -> Controls.paragraph(Figures.printable(note), "why-note"))
                            .toArray(Node[]::new)));
        }
        if (explanation.splits().stream()
                .allMatch(split -> split.overall().entries().isEmpty())) {
            parts.add(() -> new StackPane(Placeholder.of(
                    Feather.CHECK_CIRCLE,
                    "Nothing to explain",
                    Answer.of(explanation).text())));
        } else {
            parts.add(() -> new CausesPanel(model, explanation, showSchema));
        }
        if (!explanation.contributions().isEmpty()) {
            parts.add(() -> new FindingsPanel(model, explanation));
        }
        parts.add(() -> new StoryPanel(model, explanation));
        return parts;
    }
}
