package io.driftscope.ui.verify;

import io.driftscope.task.Plural;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Flag;
import io.driftscope.verify.Verdict;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The verdict as a pill, which opens its reasons. */
public final class VerdictButton extends Button {
    public VerdictButton(Inquiry inquiry) {
        setId("verdict");
        getStyleClass().add("verdict");
        setMinWidth(USE_PREF_SIZE);
        inquiry.answer().value().subscribe(answer -> answer.map(Assessment::of).ifPresent(this::show));
    }

    private void show(Assessment assessment) {
        boolean local = assessment.verdict() == Verdict.LOCAL;
        String count = !local
                ? Plural.of(assessment.reasons().size(), "reason")
                : assessment.notices().isEmpty()
                        ? "no known risk"
                        : Plural.of(assessment.notices().size(), "notice");
        setText(assessment.verdict().label() + " · " + count);
        setGraphic(new FontIcon(local ? Feather.CHECK : Feather.ALERT_TRIANGLE));
        Controls.mark(this, "caution", !local);
        setOnAction(event -> new Flyout().with(details(assessment)).showBelow(this));
    }

    private static Node details(Assessment assessment) {
        VBox panel = Controls.styled(
                new VBox(
                        Controls.paragraph(
                                assessment.verdict() == Verdict.LOCAL
                                        ? "Computed on this machine with DuckDB. Nothing in this question is known to come out differently in another engine."
                                        : "Computed on this machine with DuckDB. Confirm it in your team's engine before you rely on it.")),
                "panel");
        panel.setPrefWidth(420);
        for (Flag flag : assessment.flags()) {
            Label code = Controls.label(flag.code().id(), "strong");
            code.setGraphic(new FontIcon(flag.code().needsVerification() ? Feather.ALERT_TRIANGLE : Feather.INFO));
            panel.getChildren().add(new VBox(2, code, Controls.paragraph(flag.message(), "muted")));
        }
        return panel;
    }
}
