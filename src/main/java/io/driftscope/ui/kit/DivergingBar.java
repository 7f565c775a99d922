package io.driftscope.ui.kit;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import javafx.scene.layout.Region;

/** A bar from a zero line: left for a fall, right for a rise. */
public final class DivergingBar extends Region {
    /** The range that a set of bars shares. It always includes zero. */
    public record Scale(double low, double high) {
        public static Scale of(DoubleStream amounts) {
            DoubleSummaryStatistics range = amounts.filter(Double::isFinite).summaryStatistics();
            return new Scale(Math.min(0, range.getMin()), Math.max(0, range.getMax()));
        }

        double place(double amount) {
            return high == low ? 0.5 : (Math.max(low, Math.min(high, amount)) - low) / (high - low);
        }
    }

    private static final double THINNEST = 2;

    private final Region bar = Controls.styled(new Region(), "bar");
    private final Region zero = Controls.styled(new Region(), "zero-line");
    private double amount;
    private Scale scale = new Scale(0, 0);

    public DivergingBar() {
        getStyleClass().add("diverging-bar");
        getChildren().addAll(zero, bar);
        setPrefWidth(Short.MAX_VALUE);
        setMinWidth(0);
    }

    public DivergingBar(double amount, Scale scale) {
        this();
        show(amount, scale);
    }

    public void show(double newAmount, Scale newScale) {
        amount = Double.isFinite(newAmount) ? newAmount : 0;
        scale = newScale;
        Controls.signed(bar, amount).setVisible(amount != 0);
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double room = Math.max(0, getWidth() - 2 * THINNEST);
        double origin = snapPositionX(THINNEST + room * scale.place(0));
        double length = snapSizeX(Math.max(THINNEST, room * Math.abs(scale.place(amount) - scale.place(0))));
        double inset = snapSizeY(getHeight() * 0.2);
        zero.resizeRelocate(origin, 0, 1, getHeight());
        bar.resizeRelocate(amount < 0 ? origin - length : origin + 1, inset, length, getHeight() - 2 * inset);
    }
}
