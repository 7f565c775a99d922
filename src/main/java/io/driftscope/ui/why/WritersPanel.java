package io.driftscope.ui.why;

import io.driftscope.explain.Explanation;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.DbtFacts;
import io.driftscope.report.Figures;
import io.driftscope.report.explain.AuthorText;
import io.driftscope.report.explain.ExplanationPhrases;
import io.driftscope.ui.kit.Action;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.writers.AuthorPanel;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** The jobs behind the change, and what dbt's artifacts say. */
final class WritersPanel extends VBox {
    WritersPanel(WhyViewModel model, Explanation explanation) {
        super(8);
        ExplanationPhrases wording = new ExplanationPhrases(explanation);
        explanation.authors().forEach(author -> getChildren().add(author(model, wording, author)));
        explanation.dbt().ifPresent(dbt -> getChildren().add(dbt(model, dbt)));
        Controls.show(this, !getChildren().isEmpty());
        getChildren().add(0, Controls.label("WHO WROTE IT", "section-title"));
    }

    private static Node author(WhyViewModel model, ExplanationPhrases wording, Author author) {
        return card(
                Controls.row(
                        Controls.label(wording.commit(author), "strong"),
                        Controls.spacer(),
                        Controls.button("Show what it changed", () -> model.showCommit(author), "link", "fine")),
                new AuthorPanel(model.writers(), author));
    }

    private static Node dbt(WhyViewModel model, DbtFacts dbt) {
        VBox card = card(Controls.label("dbt", "strong"), AuthorPanel.facts(AuthorText.facts(dbt)));
        dbt.exposures()
                .forEach(exposure -> exposure.url().ifPresent(url -> {
                    Button link = Controls.button(
                            "Open " + Figures.printable(exposure.name()),
                            () -> model.context().window().desktop().browse(url),
                            "link");
                    Controls.explain(link, url.toString());
                    card.getChildren().add(link);
                }));
        card.getChildren().add(model.context().actions().button(Action.FOLLOW_UPSTREAM, "link"));
        dbt.gaps().forEach(gap -> card.getChildren().add(Controls.paragraph(Figures.printable(gap), "muted")));
        return card;
    }

    private static VBox card(Node... parts) {
        return Controls.styled(new VBox(parts), "story-card");
    }
}
