package io.driftscope.ui.history;

import java.util.DoubleSummaryStatistics;

/** Where the points in sight fall on the chart. Commits are evenly spaced, so that a burst of them stays readable. */
record PlotScale(Zoom zoom, double left, double right, double top, double bottom, double low, double high) {
    static final double AXIS_WIDTH = 52;
    private static final double TOP = 11;
    private static final double LABELS = 17;
    private static final double MARKS = 13;

    static PlotScale of(Plot plot, Zoom zoom, double width, double height) {
        DoubleSummaryStatistics range = plot.within(zoom).stream()
                .mapToDouble(Plot.Point::height)
                .filter(Double::isFinite)
                .summaryStatistics();
        boolean any = range.getCount() > 0;
        return new PlotScale(
                zoom,
                AXIS_WIDTH,
                width - 2,
                TOP,
                height - LABELS - MARKS,
                any ? range.getMin() : 0,
                any ? range.getMax() : 0);
    }

    double pitch() {
        return (right - left) / Math.max(1, zoom.count());
    }

    double x(int position) {
        return left + ((position - zoom.first() + 0.5) * pitch());
    }

    double y(double value) {
        return high == low || !Double.isFinite(value)
                ? (top + bottom) / 2
                : bottom - ((value - low) / (high - low) * (bottom - top));
    }

    /** The line under the marks, where the time labels begin. */
    double baseline() {
        return bottom + MARKS;
    }

    int positionAt(double x) {
        return zoom.first() + Math.max(0, Math.min(zoom.count() - 1, (int) Math.floor((x - left) / pitch())));
    }

    double fractionAt(double x) {
        return Math.max(0, Math.min(1, (x - left) / (right - left)));
    }
}
