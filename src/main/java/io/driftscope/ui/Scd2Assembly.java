package io.driftscope.ui;

import io.driftscope.services.Services;
import io.driftscope.ui.kit.Action;
import io.driftscope.ui.scd2.EntitiesView;
import io.driftscope.ui.scd2.EntitiesViewModel;
import io.driftscope.ui.scd2.SetupDialog;
import io.driftscope.ui.scd2.TimelineSwitch;
import io.driftscope.ui.scd2.ValidityChart;
import io.driftscope.ui.scd2.ValidityViewModel;
import io.driftscope.ui.shell.Workbench;
import io.driftscope.ui.state.TableContext;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;

/** Builds the views that inspect history tables. */
final class Scd2Assembly {
    private Scd2Assembly() {}

    /** Returns the timeline, in which validity can take the place of the commits. */
    static Node install(Services services, TableContext context, Workbench workbench, ExplainAssembly explain) {
        EntitiesViewModel entities =
                new EntitiesViewModel(services, context, explain.writers().authors(), workbench::select);
        ValidityViewModel validity = new ValidityViewModel(entities);
        workbench.addTab(
                Workbench.Detail.ENTITIES,
                () -> new EntitiesView(entities),
                entities.shown(),
                new SimpleStringProperty(""));
        entities.inspected().subscribe(table -> workbench.offer(Workbench.Detail.ENTITIES, table.isPresent()));
        workbench.addChart(new ValidityChart(validity));
        context.actions()
                .add(
                        Action.SET_UP_SCD2,
                        () -> context.analysis().current().isPresent(),
                        () -> new SetupDialog(entities).show());
        workbench.addToMenu(Action.SET_UP_SCD2);
        return new TimelineSwitch(validity, explain.snapshots());
    }
}
