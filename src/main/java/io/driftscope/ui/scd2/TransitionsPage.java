package io.driftscope.ui.scd2;

import io.driftscope.report.Figures;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.scd2.EntityKey;
import io.driftscope.scd2.EntityMovements;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.task.LatestTask;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** How many entities went from each value of a column to each other. A cell lists its entities. */
final class TransitionsPage extends VBox {
    private static final int WIDEST = 12;
    private static final int ENTITIES_LISTED = 60;

    private record Asked(EntitiesViewModel.Period period, String column, boolean everyStep) {
        EntityMovements movements(Inspected table) {
            return new EntityMovements(table.session(), table.history(), period.from(), period.to(), period.question());
        }
    }

    private final EntitiesViewModel model;
    private final ComboBox<String> column = Controls.styled(new ComboBox<>(), "small");
    private final CheckBox everyStep = new CheckBox("Count every step on the way");
    private final LatestTask<List<EntityKey>> listing;
    private final FlowPane entities = new FlowPane(12, 2);

    TransitionsPage(EntitiesViewModel model) {
        super(8);
        this.model = model;
        this.listing = model.context().tasks().latestTask();
        column.setId("transitionColumn");
        model.inspected()
                .subscribe(table -> table.ifPresent(found -> {
                    column.getItems().setAll(found.history().tracked());
                    found.history().tracked().stream()
                            .min(Comparator.comparing(name -> !name.matches("(?i).*(plan|status|tier|state|stage).*")))
                            .ifPresent(column::setValue);
                }));
        listing.failure().subscribe(failure -> failure.ifPresent(model.context().notices()::report));
        listing.value()
                .subscribe(keys -> entities.getChildren()
                        .setAll(keys.orElse(List.of()).stream()
                                .map(key -> Controls.button(key.toString(), () -> model.seek(key), "link"))
                                .toList()));
        LatestTask<EntityMovements.Matrix> latestTask = model.latestTask(
                EntitiesViewModel.Page.TRANSITIONS,
                "Counting transitions",
                this::asked,
                List.of(column.valueProperty(), everyStep.selectedProperty()),
                (table, asked, progress, soFar) ->
                        asked.movements(table).transitions(asked.column(), asked.everyStep(), progress));
        getChildren()
                .addAll(
                        Controls.row(column, everyStep),
                        Controls.growing(PeriodPages.pane(latestTask, this::describe)));
    }

    private Optional<Asked> asked() {
        return Optional.ofNullable(column.getValue())
                .flatMap(name -> model.period().map(period -> new Asked(period, name, everyStep.isSelected())));
    }

    private List<Node> describe(EntityMovements.Matrix matrix) {
        listing.clear();
        List<EntityMovements.State> states = Scd2Grids.states(matrix);
        Node table = states.size() > WIDEST
                ? GridTable.onRow(
                        GridTable.of(
                                "moves",
                                Scd2Grids.moves(matrix),
                                10,
                                model.context().copier()),
                        row -> list(matrix.moves().get(row)))
                : grid(matrix, states);
        return List.of(
                Controls.paragraph(
                        new PeriodPages(model).span()
                                + ", from the value on the left to the one above. A count lists its first entities.",
                        "muted"),
                table,
                entities);
    }

    private Node grid(EntityMovements.Matrix matrix, List<EntityMovements.State> states) {
        GridPane grid = Controls.styled(new GridPane(), "matrix");
        for (int i = 0; i < states.size(); i++) {
            grid.add(Controls.label(Scd2Grids.state(states.get(i)), "strong", "column-head"), i + 1, 0);
            grid.add(Controls.rigid(Scd2Grids.state(states.get(i)), "strong", "row-head"), 0, i + 1);
        }
        double most = matrix.moves().stream()
                .filter(move -> !move.before().equals(move.after()))
                .mapToLong(EntityMovements.Move::count)
                .max()
                .orElse(1);
        for (EntityMovements.Move move : matrix.moves()) {
            Button cell = Controls.button(
                    Figures.count(move.count()),
                    () -> list(move),
                    "move",
                    move.before().equals(move.after()) ? "stay" : move.count() > most / 2 ? "hot" : "warm");
            cell.setAccessibleText(
                    Scd2Grids.state(move.before()) + " → " + Scd2Grids.state(move.after()) + ": " + move.count());
            grid.add(cell, states.indexOf(move.after()) + 1, states.indexOf(move.before()) + 1);
        }
        return grid;
    }

    private void list(EntityMovements.Move move) {
        model.inspected()
                .getValue()
                .ifPresent(table -> asked().ifPresent(asked -> listing.start(
                        "Listing the entities",
                        (progress, soFar) -> asked.movements(table)
                                .entities(asked.column(), asked.everyStep(), move, ENTITIES_LISTED, progress))));
    }
}
