package io.driftscope.ui.deltas;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.Measure;
import io.driftscope.report.Figures;
import io.driftscope.ui.kit.Axes;
import io.driftscope.ui.kit.Controls;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import javafx.collections.FXCollections;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;

/** A against B over time. A is dashed, so that it shows where B covers it and without colour. */
final class SeriesChart extends LineChart<Number, Number> {
    private static final int TICKS = 7;

    SeriesChart(TimeSeries series, Measure measure, int metric, boolean small, Consumer<Group> onChosen) {
        super(Axes.labelled(series::label), Axes.labelled(Figures::compact));
        getStyleClass().add("series");
        Controls.mark(this, "small", small);
        setAnimated(false);
        setLegendVisible(false);
        setCreateSymbols(false);
        setVerticalGridLinesVisible(false);
        setAxisSortingPolicy(SortingPolicy.NONE);
        setAccessibleText(measure.label() + " over time, at A and at B");
        List<TimeSeries.Point> points = series.points();
        double first = points.get(0).days();
        double last = points.get(points.size() - 1).days();
        double step = (last - first) / (small ? 1 : TICKS);
        Axes.fix(
                (NumberAxis) getXAxis(),
                first,
                last,
                series.byDay() ? Math.ceil(step) : Math.max(1, Math.ceil(step * 24)) / 24);
        DoubleSummaryStatistics range = points.stream()
                .flatMapToDouble(
                        point -> DoubleStream.of(point.before(), point.after(), measure.additive() ? 0 : Double.NaN))
                .filter(Double::isFinite)
                .summaryStatistics();
        if (range.getCount() > 0) {
            Axes.cover((NumberAxis) getYAxis(), range.getMin(), range.getMax(), small ? 2 : 4);
        }
        getData().add(line(points, TimeSeries.Point::after));
        getData().add(line(points, TimeSeries.Point::before));

        Tooltip tooltip = Controls.tooltip("");
        Tooltip.install(this, tooltip);
        setOnMouseMoved(move -> {
            Group group = pointAt(series, move).group();
            Change change = group.change(metric);
            tooltip.setText(Figures.key(group.key().get(0)) + "\n" + Figures.value(change.before(), measure) + " → "
                    + Figures.value(change.after(), measure) + "   " + Figures.delta(change, measure));
        });
        setOnMouseClicked(click -> onChosen.accept(pointAt(series, click).group()));
    }

    private TimeSeries.Point pointAt(TimeSeries series, MouseEvent mouse) {
        return series.nearest(getXAxis()
                .getValueForDisplay(
                        getXAxis().sceneToLocal(mouse.getSceneX(), 0).getX())
                .doubleValue());
    }

    private static Series<Number, Number> line(List<TimeSeries.Point> points, ToDoubleFunction<TimeSeries.Point> side) {
        return new Series<>(FXCollections.observableArrayList(points.stream()
                .filter(point -> Double.isFinite(side.applyAsDouble(point)))
                .map(point -> new Data<Number, Number>(point.days(), side.applyAsDouble(point)))
                .toList()));
    }
}
