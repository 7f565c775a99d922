package io.driftscope.ui.history;

import static java.util.stream.Collectors.joining;

import io.driftscope.report.Figures;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.task.LatestTask;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The chart of the metric's history, under a line with what the pointer is on and the chart's buttons. */
public final class HistoryView {
    private static final double TALL_WINDOW = 800;

    private final HistoryViewModel model;
    private final HistoryChart chart;
    private final Parent root;

    @FXML
    private Label readout;

    @FXML
    private Label status;

    @FXML
    private Button rest;

    @FXML
    private Button findCommit;

    @FXML
    private Button zoomIn;

    @FXML
    private Button zoomOut;

    @FXML
    private VBox frame;

    public HistoryView(HistoryViewModel model, Function<Commit, String> writers) {
        this.model = model;
        this.root = Fxml.load(this);
        this.chart = new HistoryChart(model);
        frame.getChildren().add(chart);
        root.sceneProperty().flatMap(Scene::heightProperty).orElse(0).subscribe(height -> {
            chart.setPrefHeight(height.doubleValue() >= TALL_WINDOW ? 78 : 60);
            chart.setMinHeight(Region.USE_PREF_SIZE);
        });
        Controls.asIcon(zoomIn, Feather.ZOOM_IN, "Zoom in").setOnAction(event -> chart.zoom(true));
        Controls.asIcon(zoomOut, Feather.ZOOM_OUT, "Zoom out").setOnAction(event -> chart.zoom(false));
        rest.setOnAction(event -> model.computeTheRest());
        findCommit.setGraphic(new FontIcon(Feather.CROSSHAIR));
        Controls.explain(findCommit, "Rank the runs between A and B by their effect on the metric");
        findCommit.setOnAction(event -> new CommitFinder(model, writers).showBelow(findCommit));
        chart.hovered().subscribe(point -> {
            readout.setText(point.map(found -> describe(found, writers)).orElse("AFTER EACH RUN"));
            readout.getStyleClass().setAll("label", point.isPresent() ? "fine" : "section-title");
        });
        Stream.of(
                        model.plot(),
                        model.zoom(),
                        model.latestTask().phase(),
                        model.analysis().answer().phase())
                .forEach(source -> source.subscribe(this::showState));
        showState();
    }

    public Parent root() {
        return root;
    }

    private void showState() {
        int total = model.plot().getValue().points().size();
        Zoom zoom = model.zoom().getValue();
        long left = model.uncomputed();
        boolean answered = model.analysis().answer().is(LatestTask.Phase.DONE);
        boolean running = model.latestTask().is(LatestTask.Phase.RUNNING);
        Optional<UserException> failure = model.latestTask().failure().getValue();
        status.setText(failure.map(UserException::problem)
                .orElse(
                        running
                                ? Plural.of(left, "run") + " to go…"
                                : (zoom.count() < total ? String.format(Locale.ROOT, "%,d of ", zoom.count()) : "")
                                        + Plural.of(total, "run")));
        status.setTooltip(failure.map(found -> Controls.tooltip(found.problem() + " " + found.advice()))
                .orElse(null));
        Controls.mark(status, "failed", failure.isPresent());
        Controls.show(rest, left > 0 && answered && !running);
        rest.setText(failure.isPresent() ? "Try again" : String.format(Locale.ROOT, "Compute the other %,d", left));
        zoomOut.setDisable(zoom.count() >= total);
        findCommit.setDisable(!answered);
    }

    private String describe(Plot.Point point, Function<Commit, String> writers) {
        if (model.current().isEmpty()) {
            return "";
        }
        String effect = point.change()
                .flatMap(change -> model.measure().map(measure -> " (" + Figures.delta(change, measure) + ")"))
                .orElse("");
        return Stream.concat(
                        Stream.of(
                                model.subject().moments().brief(point.run().time()) + " "
                                        + point.run().operation(),
                                model.valueAt(point) + effect,
                                point.run().isWrite()
                                        ? writers.apply(point.run().commit())
                                        : "",
                                String.join(", ", point.findings())),
                        point.marks().values().stream())
                .filter(part -> !part.isEmpty())
                .map(Figures::printable)
                .collect(joining("  ·  "));
    }
}
