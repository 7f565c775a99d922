package io.driftscope.ui.scd2;

import io.driftscope.analysis.ReplacedTable;
import io.driftscope.report.Grid;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.scd2.Migration;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.kit.Placeholder;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Compares the open table with the history table that it replaces. */
final class MigrationPage {
    private final EntitiesViewModel model;
    private final ObjectProperty<Optional<ReplacedTable>> asked = new SimpleObjectProperty<>(Optional.empty());

    @FXML
    private HBox page;

    @FXML
    private TextField table;

    @FXML
    private TextField from;

    @FXML
    private TextField to;

    @FXML
    private TextField names;

    @FXML
    private CheckBox merge;

    MigrationPage(EntitiesViewModel model) {
        this.model = model;
        Fxml.load(this);
        Node hint = Placeholder.of(
                Feather.GIT_MERGE,
                "Name the table that this one replaces",
                "The versions that only one of the two has are listed.");
        page.getChildren()
                .add(Controls.growing(
                        PeriodPages.pane(model.migration(asked), this::describe).whenIdle(hint)));
    }

    Node root() {
        return page;
    }

    @FXML
    void compare() {
        asked.set(Optional.of(new ReplacedTable(
                table.getText().strip(),
                from.getText().strip(),
                to.getText().strip(),
                names.getText(),
                merge.isSelected())));
    }

    private List<Node> describe(Migration migration) {
        Grid differences = Scd2Grids.differences(migration, model.moments());
        return List.of(
                Controls.callout(
                        migration.agrees() ? "good" : "warning",
                        Scd2Grids.sentence(migration),
                        Scd2Grids.scope(migration)),
                GridTable.onRow(
                        GridTable.of(
                                "differences", differences, 10, model.context().copier()),
                        row -> model.seek(migration.differences().get(row).key())));
    }
}
