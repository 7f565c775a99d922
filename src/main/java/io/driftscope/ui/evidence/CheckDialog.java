package io.driftscope.ui.evidence;

import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.check.CheckFile;
import io.driftscope.check.Limit;
import io.driftscope.file.OutputKind;
import io.driftscope.store.Exhibit;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;

/** Writes the window's question into a file of checks. */
public final class CheckDialog {

    private static final String PREVIOUS = "previous";

    private final Context context;
    private final Exhibit shown;
    private final LatestTask<Path> saving;
    private final Parent root;

    @FXML
    private List<Node> buttons;

    @FXML
    private TextField name;

    @FXML
    private TextField limit;

    @FXML
    private ComboBox<String> from;

    @FXML
    private Label problem;

    public CheckDialog(TableContext table, Exhibit shown) {
        this.context = table.window();
        this.shown = shown;
        this.saving = table.tasks().latestTask();
        this.root = Fxml.load(this);
        String metric = table.analysis()
                .answer()
                .result()
                .map(diff -> diff.measures().get(0).label())
                .orElseGet(() -> shown.question().question().metrics().get(0));
        name.setText(metric + " is stable");
        Form.offer(
                from,
                List.of(PREVIOUS, "24 hours ago", "7 days ago"),
                choice -> choice.equals(PREVIOUS) ? "the state before the last run" : choice);
        from.setValue(PREVIOUS);
        Controls.showMessage(problem, saving.problem());
    }

    public void show() {
        context.dialogs().show(new Dialogs.Dialog("Save as a check", root, buttons, saving::clear));
    }

    @FXML
    void addToFile() {
        context.desktop().chooseFile("A file of checks").ifPresent(this::save);
    }

    @FXML
    void startFile() {
        context.desktop().chooseTarget("A new file of checks", "checks.yaml").ifPresent(this::save);
    }

    private void save(Path file) {
        AnalysisSpec question = shown.question()
                .between(Optional.of(from.getValue()).filter(choice -> !choice.equals(PREVIOUS)), Optional.empty());
        String typedName = name.getText();
        String typedLimit = limit.getText();
        saving.start(
                "Saving the check",
                (progress, soFar) -> {
                    context.outputs()
                            .file(file, OutputKind.CHECK_FILE)
                            .update(() -> new CheckFile(file).add(typedName, question, Limit.parse(typedLimit)));
                    return file;
                },
                written -> {
                    context.dialogs().closeTop();
                    context.notices().say("Saved. Run it with: driftscope check " + written);
                });
    }
}
