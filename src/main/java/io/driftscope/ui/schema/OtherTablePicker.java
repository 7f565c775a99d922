package io.driftscope.ui.schema;

import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.kit.SearchList;
import io.driftscope.ui.kit.Showing;
import java.nio.file.Path;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The form that names the other table. */
public final class OtherTablePicker {
    private final OtherTableViewModel model;
    private final Flyout flyout = new Flyout();
    private final SearchList<String> tables;

    @FXML
    private VBox panel;

    @FXML
    private TextField reference;

    @FXML
    private Label problem;

    public OtherTablePicker(OtherTableViewModel model) {
        this.model = model;
        this.tables = model.index().search("otherTable", this::compare);
        Fxml.load(this);
        tables.setMaxHeight(200);
        panel.getChildren().add(1, tables);
        Controls.showMessage(problem, model.opening().problem().when(Showing.of(problem)));
    }

    /** Says that B comes from another table, for as long as it does. */
    public static Node chip(OtherTableViewModel model) {
        Button chip = Controls.asIcon(
                Controls.button("", model::leave, "choice", "active"), Feather.X, "Compare within this table again");
        chip.setContentDisplay(ContentDisplay.RIGHT);
        chip.setMaxWidth(180);
        model.other().subscribe(name -> {
            chip.setText("B: " + name);
            Controls.show(chip, !name.isEmpty());
        });
        return chip;
    }

    public void showBelow(Node anchor) {
        flyout.onHidden(() -> {
            model.opening().clear();
            model.index().clear();
        });
        flyout.with(panel).showBelow(anchor);
        model.index().load();
    }

    @FXML
    void compareChosen() {
        compare(tables.highlighted().orElseGet(tables.field()::getText));
    }

    @FXML
    void chooseFolder() {
        model.chooseFolder().map(Path::toString).ifPresent(this::compare);
    }

    private void compare(String table) {
        model.compareWith(table, reference.getText(), flyout::hide);
    }
}
