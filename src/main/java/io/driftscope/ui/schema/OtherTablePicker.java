package io.driftscope.ui.schema;

import io.driftscope.ui.catalog.TableIndex;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.SearchList;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The form that names the other table, and the chip that says that B comes from it. */
public final class OtherTablePicker {
    private final OtherTableViewModel model;
    private final Button chip;

    public OtherTablePicker(OtherTableViewModel model) {
        this.model = model;
        this.chip = Controls.asIcon(
                Controls.button("", model::leave, "choice", "active"), Feather.X, "Compare within this table again");
        chip.setContentDisplay(ContentDisplay.RIGHT);
        chip.setMaxWidth(180);
        model.other().subscribe(name -> {
            chip.setText("B: " + name);
            Controls.show(chip, !name.isEmpty());
        });
    }

    public Node chip() {
        return chip;
    }

    public void showBelow(Node anchor) {
        TableIndex index = model.index();
        Flyout flyout = new Flyout().onHidden(() -> {
            model.opening().clear();
            index.clear();
        });
        TextField reference = new TextField();
        reference.setPromptText("main, or a tag, a time or an id");
        reference.setAccessibleText("Its snapshot");
        Consumer<String> compare = table -> model.compareWith(table, reference.getText(), flyout::hide);
        SearchList<String> table = index.search("otherTable", compare);
        table.setMaxHeight(200);
        Runnable compareChosen = () -> compare.accept(table.highlighted().orElseGet(table.field()::getText));
        reference.setOnAction(event -> compareChosen.run());
        Label problem = Controls.problem(model.opening().problem());
        VBox panel = Controls.styled(
                new VBox(
                        Controls.label("Take B from another table", "strong"),
                        table,
                        Controls.row(Controls.rigid("at", "muted"), Controls.growing(reference)),
                        problem,
                        Controls.row(
                                Controls.button(
                                        "Choose a folder…",
                                        () -> model.chooseFolder()
                                                .map(Path::toString)
                                                .ifPresent(compare),
                                        "flat"),
                                Controls.spacer(),
                                Controls.button("Compare", compareChosen, "accent"))),
                "panel");
        panel.setPrefWidth(440);
        flyout.with(panel).showBelow(anchor);
        index.load();
    }
}
