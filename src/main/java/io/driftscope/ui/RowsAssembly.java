package io.driftscope.ui;

import io.driftscope.rows.EquivalentSql;
import io.driftscope.ui.files.FilesView;
import io.driftscope.ui.files.FilesViewModel;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.rows.RowsView;
import io.driftscope.ui.rows.RowsViewModel;
import io.driftscope.ui.schema.OtherTablePicker;
import io.driftscope.ui.schema.OtherTableViewModel;
import io.driftscope.ui.schema.SchemaView;
import io.driftscope.ui.schema.SchemaViewModel;
import io.driftscope.ui.shell.Workbench;
import io.driftscope.ui.shell.Workbench.Detail;
import io.driftscope.ui.sql.SqlView;
import io.driftscope.ui.sql.SqlViewModel;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.MenuButton;
import org.kordamp.ikonli.feather.Feather;

/** Builds the tabs that show rows, schemas, files and SQL. */
final class RowsAssembly {
    private RowsAssembly() {}

    static void install(Backend backend, Context context, Workbench workbench) {
        Inquiry inquiry = context.inquiry();
        RowsViewModel rows = new RowsViewModel(context);
        SchemaViewModel schema = new SchemaViewModel(context);
        FilesViewModel files = new FilesViewModel(context);
        SqlViewModel sql = new SqlViewModel(backend, context, rows::question);
        workbench.addTab(Detail.ROWS, "Rows", () -> new RowsView(rows).root(), rows.shown(), rows.badge());
        workbench.addTab(Detail.SCHEMA, "Schema", () -> new SchemaView(schema).root(), schema.shown(), schema.badge());
        workbench.addTab(Detail.FILES, "Files", () -> new FilesView(files).root(), files.shown(), files.badge());
        workbench.addTab(Detail.SQL, "SQL", () -> new SqlView(sql).root(), sql.shown(), new SimpleStringProperty(""));
        inquiry.rowFocus()
                .addListener(source -> inquiry.rowFocus().get().ifPresent(focus -> workbench.select(Detail.ROWS)));

        OtherTablePicker otherTable = new OtherTablePicker(new OtherTableViewModel(backend, context));
        MenuButton more = Controls.asIcon(
                Controls.styled(new MenuButton(), "flat", "icon-only", "no-arrow"), Feather.MORE_HORIZONTAL, "More");
        more.setId("more");
        Runnable showSql = () -> rows.question()
                .filter(question -> rows.shown().get())
                .map(EquivalentSql::of)
                .or(() -> inquiry.answer()
                        .result()
                        .map(diff -> EquivalentSql.of(
                                diff, inquiry.current().orElseThrow().metric())))
                .ifPresent(query -> {
                    workbench.select(Detail.SQL);
                    sql.open(query);
                });
        more.getItems()
                .setAll(
                        Controls.menuItem("Show SQL for this result", showSql),
                        Controls.menuItem("Compare with another table…", () -> otherTable.showBelow(more)));
        workbench.addAction(otherTable.chip());
        workbench.addAction(more);
    }
}
