package io.driftscope.ui.deltas;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.metric.Dimension;
import io.driftscope.ui.desktop.CopyMenu;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.task.TaskPane;
import java.util.List;
import java.util.Locale;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Deltas tab. */
public final class DeltasView {
    private final DeltasViewModel model;
    private final Parent root;
    private final DeltaTable table;

    @FXML
    private HBox trail;

    @FXML
    private VBox main;

    @FXML
    private HBox head;

    @FXML
    private Label title;

    @FXML
    private HBox legend;

    @FXML
    private Button fold;

    @FXML
    private StackPane chart;

    @FXML
    private VBox overview;

    public DeltasView(DeltasViewModel model) {
        this.model = model;
        Parent content = Fxml.load(this);
        ((Pane) trail.getParent()).getChildren().remove(trail);
        // The way back stays in sight when a drill fails.
        this.root = new VBox(trail, Controls.growing(new TaskPane(model.answer(), content)));
        this.table = new DeltaTable(model);
        main.getChildren().add(table.node());
        head.getChildren().add(CopyMenu.button(model::copy));
        fold.setOnAction(event -> model.unfolded().set(!model.unfolded().get()));
        overview.getChildren().add(new TaskPane(model.overview(), new Cards(model)));
        model.trail().subscribe(this::showTrail);
        showTrail();
        model.sheet().value().when(model.shown()).subscribe(sheet -> sheet.ifPresent(this::show));
        model.answer().value().subscribe(answer -> main.setOpacity(0));
        model.sheet().result().ifPresent(this::show);
    }

    public Parent root() {
        return root;
    }

    private void show(Sheet sheet) {
        List<Dimension> dimensions = sheet.diff().dimensions();
        title.setText(
                dimensions.isEmpty()
                        ? "TOTAL"
                        : "BY "
                                + dimensions.stream()
                                        .map(Dimension::label)
                                        .collect(joining(", "))
                                        .toUpperCase(Locale.ROOT));
        int groups = sheet.diff().groups().size();
        Controls.show(fold, groups > DeltasViewModel.ROWS_UNFOLDED + 1);
        fold.setText(
                model.unfolded().get() ? "Show only the largest" : String.format(Locale.ROOT, "Show all %,d", groups));
        Controls.show(chart, sheet.series().isPresent());
        Controls.show(legend, sheet.series().isPresent());
        chart.getChildren()
                .setAll(sheet.series().stream()
                        .map(series -> new SeriesChart(
                                series,
                                sheet.measure(),
                                sheet.metric(),
                                false,
                                group -> model.drill(sheet.diff(), group)))
                        .toList());
        table.show(sheet);
        main.setOpacity(1);
    }

    private void showTrail() {
        List<DeltasViewModel.Step> steps = List.copyOf(model.trail());
        Controls.show(trail, !steps.isEmpty());
        trail.getChildren().clear();
        if (steps.isEmpty()) {
            return;
        }
        Button back = Controls.button("Back", () -> model.returnTo(steps.get(steps.size() - 1)), "small");
        back.setGraphic(new FontIcon(Feather.CORNER_LEFT_UP));
        back.setId("drillBack");
        trail.getChildren().add(back);
        String previous = "All";
        for (DeltasViewModel.Step step : steps) {
            trail.getChildren()
                    .addAll(
                            Controls.button(previous, () -> model.returnTo(step), "link"),
                            Controls.rigid("›", "muted"));
            previous = step.label();
        }
        trail.getChildren().add(Controls.label(previous, "strong"));
    }
}
