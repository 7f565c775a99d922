package io.driftscope.ui.scd2;

import io.driftscope.analysis.ReplacedTable;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.scd2.Migration;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Compares the open table with the history table that it replaces. */
final class MigrationPage extends HBox {

    MigrationPage(EntitiesViewModel model) {
        super(16);
        StringProperty table = new SimpleStringProperty("");
        StringProperty from = new SimpleStringProperty("valid_from");
        StringProperty to = new SimpleStringProperty("valid_to");
        StringProperty names = new SimpleStringProperty("");
        CheckBox merge = new CheckBox("Merge versions that differ in nothing");
        ObjectProperty<Optional<ReplacedTable>> asked = new SimpleObjectProperty<>(Optional.empty());
        Form form = new Form();
        form.addText("The old table", "oldTable", "its name or folder", table);
        form.addText("Its start column", "oldFrom", "", from);
        form.addText("Its end column", "oldTo", "", to);
        form.addText("Renamed columns", "oldNames", "old=new, old=new", names);
        VBox side = new VBox(
                10,
                form,
                merge,
                Controls.button(
                        "Compare",
                        () -> asked.set(Optional.of(new ReplacedTable(
                                table.get().strip(),
                                from.get().strip(),
                                to.get().strip(),
                                names.get(),
                                merge.isSelected()))),
                        "accent",
                        "small"));
        side.setMinWidth(320);
        side.setPrefWidth(320);
        LatestTask<Migration> latestTask = model.migration(asked);
        getChildren()
                .addAll(
                        side,
                        Controls.growing(PeriodPages.pane(
                                        latestTask,
                                        migration -> List.of(
                                                Controls.callout(
                                                        migration.agrees() ? "good" : "warning",
                                                        Scd2Grids.sentence(migration),
                                                        Scd2Grids.scope(migration)),
                                                GridTable.onRow(
                                                        GridTable.of(
                                                                "differences",
                                                                Scd2Grids.differences(migration, model.moments()),
                                                                10,
                                                                model.context().copier()),
                                                        row -> model.seek(migration
                                                                .differences()
                                                                .get(row)
                                                                .key()))))
                                .whenIdle(Placeholder.of(
                                        Feather.GIT_MERGE,
                                        "Name the table that this one replaces",
                                        "The versions that only one of the two has are listed."))));
    }
}
