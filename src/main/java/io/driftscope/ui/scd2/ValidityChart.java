package io.driftscope.ui.scd2;

import io.driftscope.compute.metric.Change;
import io.driftscope.report.AxisFigures;
import io.driftscope.report.Moments;
import io.driftscope.scd2.ValiditySeries;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.snapshots.Pin;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;

/** The metric over validity time. Dragging across it sets A and B. */
public final class ValidityChart extends Pane {
    private static final double LEFT = 52;
    private static final double TOP = 22;
    private static final double BOTTOM = 18;
    private static final int TICKS = 5;

    private final ValidityViewModel model;
    private final Button zoom;
    private final Rectangle band = Controls.styled(new Rectangle(), "band");
    private List<ValiditySeries.Point> points = List.of();
    private double pressed;

    public ValidityChart(ValidityViewModel model) {
        this.model = model;
        this.zoom = Controls.button("", model::toggleZoom, "link", "fine");
        zoom.textProperty().bind(model.isZoomed().map(zoomed -> zoomed ? "Show all" : "Zoom to A and B"));
        zoom.layoutXProperty().bind(widthProperty().subtract(zoom.widthProperty()));
        getStyleClass().add("validity-chart");
        setMinSize(0, 112);
        setPrefSize(0, 112);
        model.byValidity().subscribe(valid -> Controls.show(this, valid));
        Stream.of(
                        widthProperty(),
                        model.series().value(),
                        model.entities().context().analysis().subject())
                .forEach(source -> source.subscribe((old, now) -> draw()));
        setOnMousePressed(press -> pressed = press.getX());
        setOnMouseDragged(drag -> cover(pressed, drag.getX()));
        setOnMouseReleased(release -> {
            if (points.size() > 1) {
                int from = nearest(Math.min(pressed, release.getX()));
                int to = Math.max(1, nearest(Math.max(pressed, release.getX())));
                model.entities()
                        .compare(
                                points.get(Math.min(from, to - 1)).at(),
                                points.get(to).at());
                draw();
            }
        });
    }

    private double x(Instant time) {
        double first = (double) points.get(0).at().toEpochMilli();
        return LEFT
                + ((getWidth() - LEFT - 8)
                        * Math.max(
                                0,
                                Math.min(
                                        1,
                                        (time.toEpochMilli() - first)
                                                / (points.get(points.size() - 1)
                                                                .at()
                                                                .toEpochMilli()
                                                        - first))));
    }

    private int nearest(double at) {
        return IntStream.range(0, points.size())
                .boxed()
                .min(Comparator.comparingDouble(i -> Math.abs(x(points.get(i).at()) - at)))
                .orElse(0);
    }

    private void cover(double one, double other) {
        band.setX(Math.min(one, other));
        band.setWidth(Math.max(2, Math.abs(one - other)));
    }

    private static double valueOf(ValiditySeries.Point point) {
        return Change.number(point.values().get(0)).map(BigDecimal::doubleValue).orElse(Double.NaN);
    }

    private void draw() {
        points = model.series().result().map(ValiditySeries::points).orElse(List.of());
        getChildren().setAll(zoom);
        DoubleSummaryStatistics range = points.stream()
                .mapToDouble(ValidityChart::valueOf)
                .filter(Double::isFinite)
                .summaryStatistics();
        if (points.size() < 2 || range.getCount() == 0) {
            return;
        }
        double floor = getPrefHeight() - BOTTOM;
        DoubleUnaryOperator y = value -> range.getMax() == range.getMin()
                ? (TOP + floor) / 2
                : floor - ((floor - TOP) * (value - range.getMin()) / (range.getMax() - range.getMin()));
        band.setY(TOP);
        band.setHeight(floor - TOP);
        model.instant(Pin.A).ifPresent(a -> model.instant(Pin.B).ifPresent(b -> cover(x(a), x(b))));
        getChildren().add(band);
        DoubleStream.of(range.getMin(), range.getMax())
                .distinct()
                .forEach(value -> getChildren()
                        .addAll(
                                Controls.styled(
                                        new Line(LEFT, y.applyAsDouble(value), getWidth() - 8, y.applyAsDouble(value)),
                                        "tick"),
                                Controls.styled(
                                        new Text(
                                                0,
                                                y.applyAsDouble(value) + 4,
                                                AxisFigures.within(range.getMin(), range.getMax())
                                                        .apply(value)),
                                        "axis")));
        getChildren()
                .add(Controls.styled(
                        new Polyline(points.stream()
                                .filter(point -> Double.isFinite(valueOf(point)))
                                .flatMapToDouble(
                                        point -> DoubleStream.of(x(point.at()), y.applyAsDouble(valueOf(point))))
                                .toArray()),
                        "curve"));
        boolean overDays = Duration.between(
                                points.get(0).at(),
                                points.get(points.size() - 1).at())
                        .toDays()
                > TICKS;
        Moments moments = model.entities().moments();
        IntStream.range(0, TICKS)
                .map(tick -> tick * points.size() / TICKS)
                .distinct()
                .mapToObj(points::get)
                .forEach(point -> getChildren()
                        .add(Controls.styled(
                                new Text(
                                        x(point.at()),
                                        getPrefHeight() - 3,
                                        overDays
                                                ? moments.format("d MMM yyyy", point.at())
                                                : moments.brief(point.at())),
                                "axis")));
    }
}
