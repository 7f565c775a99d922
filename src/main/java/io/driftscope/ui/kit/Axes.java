package io.driftscope.ui.kit;

import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import javafx.scene.chart.NumberAxis;
import javafx.util.StringConverter;

/** Axes for JavaFX's charts, with labels of our own. */
public final class Axes {
    private Axes() {}

    public static NumberAxis labelled(DoubleFunction<String> label) {
        NumberAxis axis = new NumberAxis();
        axis.setMinorTickVisible(false);
        axis.setAnimated(false);
        axis.setTickLabelFormatter(new StringConverter<>() {
            @Override
            public String toString(Number value) {
                return label.apply(value.doubleValue());
            }

            @Override
            public Number fromString(String text) {
                throw new UnsupportedOperationException("Tick labels are not typed");
            }
        });
        return axis;
    }

    public static void fix(NumberAxis axis, double low, double high, double step) {
        axis.setAutoRanging(false);
        axis.setLowerBound(low);
        axis.setUpperBound(high);
        axis.setTickUnit(step);
    }

    /** Covers the range with about this many round steps. */
    public static void cover(NumberAxis axis, double low, double high, int steps) {
        double step = roundStep((high > low ? high - low : Math.max(1, Math.abs(high))) / steps);
        double start = Math.floor(low / step) * step;
        fix(axis, start, Math.max(start + step, Math.ceil(high / step) * step), step);
    }

    /** The least round number that is at least this large. */
    public static double roundStep(double rough) {
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        return DoubleStream.of(1, 2, 5, 10)
                .map(digit -> digit * power)
                .filter(round -> round >= rough)
                .findFirst()
                .orElse(rough);
    }
}
