package io.driftscope.ui.why;

import io.driftscope.evidence.Answer;
import io.driftscope.evidence.Figures;
import io.driftscope.explain.Explanation;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.kit.Instalments;
import io.driftscope.ui.kit.LanePane;
import io.driftscope.ui.kit.Placeholder;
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

        // Until there is an answer, what matters is how that is getting on.
        LanePane panes =
                new LanePane(model.context().inquiry().answer(), new LanePane(model.explanation(), Fxml.load(this)));
        this.root = new VBox(Controls.growing(panes), new BasisBar(model));
        Instalments instalments = new Instalments(page);
        model.explanation()
                .value()
                .subscribe(found -> instalments.show(found.map(this::parts).orElse(List.of())));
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
        if (!explanation.findings().isEmpty()) {
            parts.add(() -> new FindingsPanel(model, explanation));
        }
        parts.add(() -> new StoryPanel(model, explanation));
        return parts;
    }
}
