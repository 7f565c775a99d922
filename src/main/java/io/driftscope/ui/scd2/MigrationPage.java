package io.driftscope.ui.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.analysis.RelatedTables;
import io.driftscope.catalog.PropertyLines;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.scd2.Migration;
import io.driftscope.scd2.MigrationCheck;
import io.driftscope.settings.Scd2Settings;
import io.driftscope.settings.Settings;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Scd2Setup;
import io.driftscope.task.Progress;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.state.Backend;
import io.driftscope.ui.task.LatestTask;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Holds the open table against the history table that it replaces. */
final class MigrationPage extends HBox {
    private static final int LISTED = 1000;

    private record Asked(String table, String from, String to, String names, boolean merge) {}

    MigrationPage(EntitiesViewModel model) {
        super(16);
        StringProperty table = new SimpleStringProperty("");
        StringProperty from = new SimpleStringProperty("valid_from");
        StringProperty to = new SimpleStringProperty("valid_to");
        StringProperty names = new SimpleStringProperty("");
        CheckBox merge = new CheckBox("Merge versions that differ in nothing");
        ObjectProperty<Optional<Asked>> asked = new SimpleObjectProperty<>(Optional.empty());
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
                        () -> asked.set(Optional.of(new Asked(
                                table.get().strip(),
                                from.get().strip(),
                                to.get().strip(),
                                names.get(),
                                merge.isSelected()))),
                        "accent",
                        "small"));
        side.setMinWidth(320);
        side.setPrefWidth(320);
        LatestTask<Migration> latestTask = model.latestTask(
                EntitiesViewModel.Page.MIGRATION,
                "Comparing the versions",
                asked::get,
                List.of(asked),
                (open, given, progress, soFar) -> compare(model.backend(), open, given, progress));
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

    /** What the settings say of the old table comes before the form's two columns. */
    private static Migration compare(Backend backend, Inspected open, Asked asked, Progress progress) {
        Settings settings = backend.settings().load();
        OpenTable old = new RelatedTables(open.session().table(), backend.tables()::open)
                .sibling(asked.table())
                .orElseGet(() -> backend.tables().open(asked.table(), progress));
        Scd2Setup saved = Scd2Settings.of(settings, old);
        Scd2Setup setup = saved.mapping().in(old.metadata().schema()).isPresent()
                ? saved
                : saved.withBounds(asked.from(), asked.to());
        Map<String, String> names = new LinkedHashMap<>();
        PropertyLines.parse(List.of(asked.names().split(",", -1)), "Among the renamed columns, pair")
                .forEach((before, after) -> names.put(after, before));
        return new MigrationCheck(
                        KnownScd2Table.find(KnownScd2Table.head(old), setup, settings, progress)
                                .table(),
                        open.history(),
                        new MigrationCheck.Rules(names, Optional.empty(), Optional.empty(), asked.merge()))
                .compare(open.session(), LISTED, progress);
    }
}
