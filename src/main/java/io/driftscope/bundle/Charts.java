package io.driftscope.bundle;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.explain.CauseAmounts;
import io.driftscope.explain.Split;
import io.driftscope.explain.history.HistoryReport;
import io.driftscope.report.AxisFigures;
import io.driftscope.report.Figures;
import io.driftscope.report.Moments;
import io.driftscope.report.explain.ExplanationPhrases;
import io.driftscope.report.page.Drawing;
import io.driftscope.report.page.Drawing.Anchor;
import io.driftscope.report.page.Drawing.Box;
import io.driftscope.report.page.Drawing.Caption;
import io.driftscope.report.page.Drawing.Dot;
import io.driftscope.report.page.Drawing.Ink;
import io.driftscope.report.page.Drawing.Shape;
import io.driftscope.report.page.Drawing.Stroke;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The charts of a report. */
final class Charts {
    private static final int WIDTH = 830;
    private static final int MAX_BARS = 10;
    private static final int MAX_LABELS = 8;

    private Charts() {}

    /** Maps values onto a stretch of pixels. */
    private record Scale(double low, double high, double from, double to) {
        double of(double value) {
            return high == low ? (from + to) / 2 : from + (((value - low) / (high - low)) * (to - from));
        }
    }

    private static double value(@Nullable String text) {
        return Change.number(text).map(BigDecimal::doubleValue).orElse(0.0);
    }

    private static Ink ink(double amount) {
        return amount < 0 ? Ink.FALL : Ink.RISE;
    }

    /** From A by way of each cause to B. Where the steps would be too small to see, the axis is cut, and says so. */
    static Drawing waterfall(Split split) {
        Change change = split.overall().change();
        List<CauseAmounts.Entry> steps = split.overall().entries();
        List<Double> levels = new ArrayList<>(List.of(value(change.before())));
        steps.forEach(
                step -> levels.add(levels.get(levels.size() - 1) + step.amount().doubleValue()));
        double low = Collections.min(levels);
        double high = Collections.max(levels);
        double base = high > low && low > high - low ? low - ((high - low) / 2) : 0;
        Scale y = new Scale(Math.min(base, low), Math.max(base, high), 176, 24);
        double slot = Math.min(150, (double) WIDTH / (steps.size() + 2));
        double left = (WIDTH - (slot * (steps.size() + 2))) / 2;
        List<Shape> shapes = new ArrayList<>();
        for (int i = 0; i < steps.size() + 2; i++) {
            boolean isEnd = i == 0 || i > steps.size();
            double level = levels.get(Math.min(i, steps.size()));
            double from = y.of(isEnd ? base : levels.get(i - 1));
            double to = y.of(level);
            double middle = left + ((i + 0.5) * slot);
            shapes.add(new Box(
                    middle - (slot * 0.32),
                    Math.min(from, to),
                    slot * 0.64,
                    Math.max(1.5, Math.abs(to - from)),
                    i == 0
                            ? Ink.A
                            : isEnd ? Ink.B : ink(steps.get(i - 1).amount().signum())));
            shapes.add(new Caption(
                    middle,
                    Math.min(from, to) - 6,
                    isEnd
                            ? Figures.value(i == 0 ? change.before() : change.after(), split.measure())
                            : ExplanationPhrases.signed(steps.get(i - 1).amount(), split.measure()),
                    Anchor.MIDDLE,
                    Ink.TEXT));
            shapes.add(new Caption(
                    middle,
                    194,
                    i == 0 ? "A" : isEnd ? "B" : steps.get(i - 1).cause().id(),
                    Anchor.MIDDLE,
                    Ink.MUTED));
            if (i <= steps.size()) {
                shapes.add(new Stroke(List.of(middle + (slot * 0.32), to, middle + (slot * 0.68), to), Ink.RULE));
            }
        }
        if (base != 0) {
            shapes.add(new Caption(
                    left + (slot * 0.18),
                    212,
                    "The axis starts at " + AxisFigures.within(base, high).apply(base) + ", not at zero.",
                    Anchor.START,
                    Ink.MUTED));
        }
        return new Drawing(split.measure().label() + " from A to B, by cause", WIDTH, base == 0 ? 202 : 218, shapes);
    }

    /** The metric after each commit, evenly spaced. The last {@code between} commits lead from A to B. */
    static Optional<Drawing> history(HistoryReport history, int between, Moments moments) {
        List<HistoryReport.Point> points = history.points();
        DoubleSummaryStatistics range = points.stream()
                .flatMap(point -> Change.number(point.value()).stream())
                .mapToDouble(BigDecimal::doubleValue)
                .summaryStatistics();
        if (range.getCount() < 2 || !history.measure().isNumber()) {
            return Optional.empty();
        }
        Scale x = new Scale(0, points.size() - 1, 110, WIDTH - 44);
        Scale y = new Scale(range.getMin(), range.getMax(), 130, 20);
        int a = points.size() - between - 1;
        List<Shape> shapes = new ArrayList<>(
                List.of(new Box(x.of(Math.max(0, a)), 4, x.to() - x.of(Math.max(0, a)), 142, Ink.BAND)));
        DoubleFunction<String> axis = AxisFigures.within(range.getMin(), range.getMax());
        DoubleStream.of(range.getMin(), (range.getMin() + range.getMax()) / 2, range.getMax())
                .distinct()
                .forEach(level -> {
                    shapes.add(new Stroke(List.of(80.0, y.of(level), WIDTH - 8.0, y.of(level)), Ink.RULE));
                    shapes.add(new Caption(72, y.of(level) + 4, axis.apply(level), Anchor.END, Ink.MUTED));
                });
        List<Double> line = new ArrayList<>();
        List<Shape> marks = new ArrayList<>();
        int every = (points.size() + MAX_LABELS - 1) / MAX_LABELS;
        for (int i = 0; i < points.size(); i++) {
            if ((points.size() - 1 - i) % every == 0) {
                marks.add(new Caption(
                        x.of(i),
                        164,
                        moments.format(
                                "d MMM HH:mm", points.get(i).step().commit().time()),
                        Anchor.MIDDLE,
                        Ink.MUTED));
            }
            if (Change.number(points.get(i).value()).isEmpty()) {
                continue;
            }
            double height = y.of(value(points.get(i).value()));
            line.addAll(List.of(x.of(i), line.isEmpty() ? height : line.get(line.size() - 1), x.of(i), height));
            if (i == a || i == points.size() - 1) {
                marks.add(new Dot(x.of(i), height, 9, i == a ? Ink.A : Ink.B));
                marks.add(new Caption(x.of(i), height + 4, i == a ? "A" : "B", Anchor.MIDDLE, Ink.PAPER));
            } else if (points.size() < 80) {
                marks.add(new Dot(x.of(i), height, 2.5, Ink.TEXT));
            }
        }
        shapes.add(new Stroke(line, Ink.TEXT));
        shapes.addAll(marks);
        return Optional.of(new Drawing(history.measure().label() + " after each commit", WIDTH, 172, shapes));
    }

    /** The groups that moved most. One alone makes no chart. */
    static Optional<Drawing> groups(Deltas deltas, int metric) {
        List<Deltas.Line> lines = deltas.largest(metric).stream()
                .filter(line -> line.change(metric).signedSize() != 0)
                .limit(MAX_BARS)
                .toList();
        if (lines.size() < 2) {
            return Optional.empty();
        }
        Measure measure = deltas.metrics().get(metric).measure();
        DoubleSummaryStatistics range = lines.stream()
                .mapToDouble(line -> line.change(metric).signedSize())
                .summaryStatistics();
        Scale x = new Scale(Math.min(0, range.getMin()), Math.max(0, range.getMax()), 200, WIDTH - 130);
        List<Shape> shapes = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Change change = lines.get(i).change(metric);
            double end = x.of(change.signedSize());
            double top = 4 + (22.0 * i);
            shapes.add(new Caption(0, top + 12, Figures.shortened(lines.get(i).name(), 28), Anchor.START, Ink.TEXT));
            shapes.add(new Box(
                    Math.min(end, x.of(0)), top, Math.max(1.5, Math.abs(end - x.of(0))), 15, ink(change.signedSize())));
            shapes.add(new Caption(WIDTH, top + 12, Figures.delta(change, measure), Anchor.END, Ink.TEXT));
        }
        int height = 4 + (22 * lines.size());
        shapes.add(new Stroke(List.of(x.of(0), 0.0, x.of(0), (double) height), Ink.RULE));
        return Optional.of(new Drawing(
                "The change of " + measure.label() + " by " + String.join(", ", deltas.by()), WIDTH, height, shapes));
    }
}
