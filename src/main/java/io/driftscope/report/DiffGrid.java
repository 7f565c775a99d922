package io.driftscope.report;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.compute.metric.Ranking;
import io.driftscope.report.Grid.Cell;
import io.driftscope.report.Grid.Column;
import io.driftscope.task.Plural;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a metric diff out as a grid. */
public final class DiffGrid {
    private static final int FRACTION_SCALE = 6;

    private final MetricDiff diff;
    private final List<Integer> metrics;

    /** Shows the metrics at the given positions. */
    public DiffGrid(MetricDiff diff, List<Integer> metrics) {
        this.diff = diff;
        this.metrics = metrics;
    }

    /** The groups in the ranking's order, the folded ones, then the total. */
    public Grid forPeople(Ranking ranking) {
        List<Column> columns = new ArrayList<>(keyColumns());
        if (columns.isEmpty()) {
            columns.add(Column.text(""));
        }
        int keyCount = columns.size();
        List<List<Cell>> rows = new ArrayList<>();
        ranking.top().forEach(group -> rows.add(join(keys(group), values(group))));
        ranking.others()
                .ifPresent(others ->
                        rows.add(join(label(Plural.of(ranking.folded(), "other"), keyCount), values(others))));
        rows.add(join(label("Total", keyCount), values(diff.total())));
        columns.addAll(valueColumns(metrics.size() > 1));
        return new Grid(columns, rows);
    }

    /** Every metric, with the groups in the order of the first. */
    public static Grid forPrograms(MetricDiff diff, int limit) {
        return new DiffGrid(
                        diff, IntStream.range(0, diff.measures().size()).boxed().toList())
                .forPrograms(Ranking.of(diff, 0, limit));
    }

    /** The total first. A leading column tells it from a group whose values are NULL. */
    private Grid forPrograms(Ranking ranking) {
        List<Cell> noKeys = Collections.nCopies(diff.dimensions().size(), Cell.BLANK);
        List<List<Cell>> rows = new ArrayList<>();
        rows.add(join(join(label("total", 1), noKeys), values(diff.total())));
        ranking.top().forEach(group -> rows.add(join(join(label("group", 1), keys(group)), values(group))));
        ranking.others().ifPresent(others -> rows.add(join(join(label("others", 1), noKeys), values(others))));
        return new Grid(join(join(List.of(Column.text("scope")), keyColumns()), valueColumns(true)), rows);
    }

    /** A name, then the values at A and at B, the delta and the relative change, for people. */
    public static List<Cell> line(String name, Change change, Measure measure) {
        return Stream.of(
                        name,
                        Figures.value(change.before(), measure),
                        Figures.value(change.after(), measure),
                        Figures.delta(change, measure),
                        Figures.signedPercent(Figures.relative(change, measure)))
                .map(Cell::of)
                .toList();
    }

    private List<Column> keyColumns() {
        return diff.dimensions().stream()
                .map(dimension -> Column.text(dimension.label()))
                .toList();
    }

    private List<Column> valueColumns(boolean named) {
        List<String> titles =
                diff.complete() ? List.of("before", "after", "delta", "change", "share") : List.of("delta", "share");
        return metrics.stream()
                .flatMap(metric -> titles.stream()
                        .map(title -> Column.number(
                                named ? diff.measures().get(metric).label() + " " + title : title)))
                .toList();
    }

    private static List<Cell> keys(Group group) {
        List<Cell> cells = new ArrayList<>();
        for (String value : group.key()) {
            cells.add(new Cell(value, Figures.key(value)));
        }
        return cells;
    }

    private static List<Cell> label(String text, int width) {
        return join(List.of(Cell.of(text)), Collections.nCopies(width - 1, Cell.BLANK));
    }

    private List<Cell> values(Group group) {
        List<Cell> cells = new ArrayList<>();
        for (int metric : metrics) {
            Measure measure = diff.measures().get(metric);
            Change change = group.change(metric);
            Cell delta = new Cell(change.delta(), Figures.delta(change, measure));
            Optional<BigDecimal> share = diff.share(change, metric);
            if (diff.complete()) {
                cells.add(new Cell(change.before(), Figures.value(change.before(), measure)));
                cells.add(new Cell(change.after(), Figures.value(change.after(), measure)));
                cells.add(delta);
                cells.add(new Cell(
                        fraction(change.relative()), Figures.signedPercent(Figures.relative(change, measure))));
            } else {
                cells.add(delta);
            }
            cells.add(new Cell(fraction(share), Figures.percent(share)));
        }
        return cells;
    }

    private static @Nullable String fraction(Optional<BigDecimal> value) {
        return value.map(exact ->
                        exact.setScale(FRACTION_SCALE, RoundingMode.HALF_UP).toPlainString())
                .orElse(null);
    }

    private static <T> List<T> join(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
