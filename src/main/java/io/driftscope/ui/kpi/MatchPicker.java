package io.driftscope.ui.kpi;

import io.driftscope.explain.history.FigureSearch;
import io.driftscope.question.Question;
import io.driftscope.report.Figures;
import io.driftscope.report.explain.FigureSearchText;
import io.driftscope.timeline.Instants;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.snapshots.Pin;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.task.LatestTask;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Takes the figure that somebody saw, and puts A or B on the snapshot that had it. */
record MatchPicker(KpiViewModel model) {
    void showBelow(Node anchor) {
        LatestTask<FigureSearch> search = model.context().tasks().latestTask();
        Flyout flyout = new Flyout().onHidden(search::clear);
        StringProperty figure = new SimpleStringProperty("");
        StringProperty when = new SimpleStringProperty("");
        Form form = new Form();
        form.addText("It showed", "figure", "+6.8%, 1.28M or 1,284,310", figure);
        form.addText("At about", "when", "optional: 13:10, or 2026-04-24 13:10", when);
        VBox outcome = new VBox(6);
        search.phase().subscribe(phase -> {
            if (phase != LatestTask.Phase.DONE) {
                outcome.getChildren()
                        .setAll(
                                phase == LatestTask.Phase.RUNNING
                                        ? List.of(Controls.label("Reading the history…", "muted"))
                                        : search.failure().getValue().stream()
                                                .map(failure -> Controls.paragraph(
                                                        String.valueOf(failure.getMessage()), "problem-text"))
                                                .toList());
            }
        });
        Consumer<Pin> find = pin -> {
            Subject subject = model.subject();
            Question question = subject.question()
                    .with(
                            Question.Part.METRIC,
                            List.of(subject.question().metrics().get(subject.metric())));
            List<String> typed = List.of(figure.get(), when.get());
            Instant today = subject.comparison()
                    .b()
                    .moment()
                    .orElseGet(model.context().window().clock()::instant);
            search.start(
                    "Looking for the figure",
                    (progress, soFar) -> FigureSearch.of(
                            subject.session(),
                            subject.comparison(),
                            question,
                            typed.get(0),
                            Optional.of(typed.get(1))
                                    .filter(text -> !text.isBlank())
                                    .map(text -> Instants.parse(text, question.zone(), today)),
                            progress),
                    found -> show(found, pin, flyout, outcome));
        };
        VBox panel = Controls.styled(
                new VBox(
                        Controls.paragraph(
                                "Type the figure that somebody saw, to find the snapshot that had it.", "muted"),
                        form,
                        Controls.row(
                                Controls.button("Find it for A", () -> find.accept(Pin.A)),
                                Controls.button("Find it for B", () -> find.accept(Pin.B))),
                        outcome),
                "panel");
        panel.setPrefWidth(440);
        flyout.with(panel).showBelow(anchor);
    }

    private void show(FigureSearch found, Pin pin, Flyout flyout, VBox outcome) {
        FigureSearchText text = new FigureSearchText(found, model.subject().moments());
        Consumer<FigureSearch.Stretch> use = stretch ->
                model.context().analysis().compare(pin.moved(model.subject().comparison(), stretch.version()));
        found.matches().stream().findFirst().ifPresent(use);
        if (found.matches().size() == 1) {
            flyout.hide();
            model.context().notices().say(text.sentence());
            return;
        }
        outcome.getChildren()
                .setAll(Controls.callout(found.matches().isEmpty() ? "warning" : "plain", "", text.sentence()));
        text.listed().stream()
                .limit(6)
                .forEach(stretch -> outcome.getChildren()
                        .add(Controls.button(
                                Figures.value(stretch.value(), found.measure()) + " " + text.span(stretch),
                                () -> {
                                    flyout.hide();
                                    use.accept(stretch);
                                },
                                "link")));
    }
}
