package io.driftscope.ui.verify;

import io.driftscope.report.VerificationText;
import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Verification;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** What the engine said, the reasons to ask it, and the team's rules for the table. */
final class OutcomePanel extends VBox {
    private final VerifyViewModel model;

    OutcomePanel(VerifyViewModel model) {
        this.model = model;
        getStyleClass().add("outcome");
        Stream.concat(
                        model.inputs(),
                        Stream.of(
                                model.checking().phase(),
                                model.context().analysis().assessment()))
                .forEach(source -> source.subscribe(this::fill));
        fill();
    }

    private void fill() {
        getChildren().setAll(result());
        model.flags().forEach(flag -> getChildren().add(VerdictButton.flag(flag)));
        getChildren().add(rules());
    }

    private Node result() {
        LatestTask<Assessment> checking = model.checking();
        if (checking.is(LatestTask.Phase.RUNNING)) {
            return Placeholder.loading(checking);
        }
        Optional<UserException> failure = checking.failure().getValue();
        if (failure.isPresent()) {
            return Controls.callout(
                    "bad", failure.get().problem(), failure.get().advice());
        }
        return model.verification()
                .map(this::verification)
                .orElseGet(
                        () -> Controls.callout(
                                "plain",
                                "Not checked in a second engine yet",
                                model.engine().canConnect()
                                        ? "Run the SQL on " + model.engine().label()
                                                + ", and its result is compared group by group."
                                        : "Copy the SQL and run it in "
                                                + model.engine().dialect().label()
                                                + ". Then paste its result, or drop the file here: CSV, TSV or the console's table."));
    }

    private Node verification(Verification done) {
        ZoneId zone = model.context()
                .analysis()
                .current()
                .map(subject -> subject.question().zone())
                .orElse(ZoneOffset.UTC);
        VBox box = new VBox(
                8,
                Controls.callout(
                        done.agrees() ? "good" : "bad", done.summary(), VerificationText.provenance(done, zone)));
        box.setId("verification");
        if (!done.differences().isEmpty()) {
            box.getChildren()
                    .add(GridTable.of(
                            "differences",
                            VerificationText.differences(done),
                            6,
                            model.context().copier()));
        }
        done.reasons()
                .forEach(reason -> box.getChildren().add(Controls.paragraph("Likely reason: " + reason.message())));
        Stream.concat(
                        done.notes().stream(),
                        model.context().analysis().assessment().get().flatMap(Assessment::caveat).stream())
                .forEach(note -> box.getChildren().add(Controls.paragraph(note)));
        box.getChildren().add(Controls.paragraph(done.tolerance(), "muted", "fine"));
        return box;
    }

    private Node rules() {
        CheckBox governed = new CheckBox("Governed table");
        Controls.explain(governed, "Every result from a governed table needs verification.");
        governed.setSelected(model.isMarkedGoverned());
        governed.setOnAction(event -> model.markGoverned(governed.isSelected()));
        FlowPane rules = new FlowPane(14, 6, governed);
        if (!model.policy().canonical().equals(Optional.of(model.engine()))) {
            rules.getChildren()
                    .add(Controls.button(
                            "Make " + model.engine().label() + " canonical", model::makeCanonical, "link"));
        }
        if (model.isKnownThroughEngine()) {
            return rules;
        } else if (model.answering().isPresent()) {
            rules.getChildren()
                    .add(Controls.button("Answer on this machine again", () -> model.answerOnEngine(false), "link"));
        } else if (model.engine().canConnect()) {
            rules.getChildren()
                    .add(Controls.button(
                            "Answer every question on " + model.engine().name(),
                            () -> model.answerOnEngine(true),
                            "link"));
        }
        return rules;
    }
}
