package io.driftscope.ui.evidence;

import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.check.CheckFile;
import io.driftscope.check.Limit;
import io.driftscope.file.OutputGate;
import io.driftscope.file.OutputKind;
import io.driftscope.store.Exhibit;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Writes the window's question into a file of checks. */
public final class CheckDialog {

    private static final String PREVIOUS = "previous";

    private CheckDialog() {}

    public static void show(TableContext context, OutputGate outputs, Exhibit shown) {
        String metric = context.analysis()
                .answer()
                .result()
                .map(diff -> diff.measures().get(0).label())
                .orElseGet(() -> shown.question().question().metrics().get(0));
        StringProperty name = new SimpleStringProperty(metric + " is stable");
        StringProperty limit = new SimpleStringProperty("2%");
        ObjectProperty<String> from = new SimpleObjectProperty<>(PREVIOUS);
        Form form = new Form();
        form.addText("Name", "name", "", name);
        form.addText("Largest change", "limit", "2%, or an amount", limit);
        form.addChoice(
                "Compared with",
                List.of(PREVIOUS, "24 hours ago", "7 days ago"),
                choice -> choice.equals(PREVIOUS) ? "the state before the last run" : choice,
                from);
        LatestTask<Path> saving = context.tasks().latestTask();
        Label problem = Controls.problem(saving.problem());
        Consumer<Path> save = file -> {
            AnalysisSpec question = shown.question()
                    .between(Optional.of(from.get()).filter(choice -> !choice.equals(PREVIOUS)), Optional.empty());
            List<String> typed = List.of(name.get(), limit.get());
            saving.start(
                    "Saving the check",
                    (progress, soFar) -> {
                        outputs.file(file, OutputKind.CHECK_FILE)
                                .update(() ->
                                        new CheckFile(file).add(typed.get(0), question, Limit.parse(typed.get(1))));
                        return file;
                    },
                    written -> {
                        context.window().dialogs().closeTop();
                        context.notices().say("Saved. Run it with: driftscope check " + written);
                    });
        };
        VBox body = new VBox(
                10,
                Controls.paragraph(
                        "The check fails when the metric moves further than this, in total or in any group. A filter on fixed dates stays as it is.",
                        "muted"),
                form,
                problem);
        body.setPrefWidth(540);
        context.window()
                .dialogs()
                .show(new Dialogs.Dialog(
                        "Save as a check",
                        body,
                        List.of(
                                Controls.button(
                                        "Add to a file…",
                                        () -> context.window()
                                                .desktop()
                                                .chooseFile("A file of checks")
                                                .ifPresent(save)),
                                Controls.button(
                                        "Start a file…",
                                        () -> context.window()
                                                .desktop()
                                                .chooseTarget("A new file of checks", "checks.yaml")
                                                .ifPresent(save),
                                        "accent")),
                        saving::clear));
    }
}
