package io.driftscope.ui.rows;

import io.driftscope.diff.RemoteTable;
import io.driftscope.evidence.EngineChanges;
import io.driftscope.evidence.Grid;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Sequel;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.kit.LanePane;
import io.driftscope.workspace.SavedMatching;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;

/** The Rows tab while an engine answers the questions. */
public final class EngineRowsView extends VBox {
    private static final int PAGE = 200;

    public EngineRowsView(Context context, ObservableValue<Boolean> shown) {
        Sequel<EngineChanges> changes = new Sequel<>(
                context.inquiry(),
                shown,
                context.tasks().lane(),
                "Asking the engine for the rows",
                subject -> List.of(
                        subject.session(),
                        subject.comparison(),
                        subject.question().filters()),
                (subject, progress, soFar) -> EngineChanges.of(
                        subject.session(),
                        (RemoteTable) subject.session().remote().orElseThrow(),
                        subject.comparison(),
                        SavedMatching.of(context.settings().now(), subject.comparison(), subject.question()),
                        subject.question(),
                        PAGE,
                        progress));

        VBox page = Controls.styled(new VBox(), "page", "tight");
        changes.lane()
                .value()
                .subscribe(found -> found.ifPresent(rows -> {
                    TableView<List<Grid.Cell>> table =
                            GridTable.of("engineRows", rows.firstRows(), 3, context.copier());
                    page.getChildren().setAll(Controls.label(rows.sentence(), "strong"), Controls.growing(table));
                }));
        getChildren().add(Controls.growing(new LanePane(changes.lane(), page)));
    }
}
