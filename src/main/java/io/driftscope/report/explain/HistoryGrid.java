package io.driftscope.report.explain;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.metric.Measure;
import io.driftscope.explain.history.HistoryReport;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Grid.Cell;
import io.driftscope.report.Grid.Column;
import io.driftscope.report.Moments;
import io.driftscope.timeline.Commit;
import java.util.List;
import java.util.stream.Stream;

/** Lays a metric's history out as a grid. */
public final class HistoryGrid {
    private HistoryGrid() {}

    public static Grid of(HistoryReport report) {
        Moments moments = new Moments(report.overall().question().zone());
        List<Column> columns = List.of(
                Column.text("snapshot"),
                Column.text("time"),
                Column.text("operation"),
                Column.text("writer"),
                Column.number(report.measure().label()),
                Column.number("delta"),
                Column.text("note"));
        return new Grid(
                columns,
                report.points().stream()
                        .map(point -> row(point, report.measure(), moments))
                        .toList());
    }

    private static List<Cell> row(HistoryReport.Point point, Measure measure, Moments moments) {
        Commit commit = point.step().commit();
        String note = Stream.of(
                        point.author()
                                .lookup()
                                .map(lookup -> "lookup " + lookup.table().name())
                                .orElse(""),
                        point.step().undone() ? "undone" : "",
                        point.rolledBack() && point.step().run().isWrite() ? "rolled back" : "",
                        point.step().spansGap() ? "the state before it has expired" : "",
                        point.problem().orElse(""))
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
        return List.of(
                Cell.of(Long.toString(commit.id())),
                new Cell(
                        point.step().time().toString(),
                        moments.exact(point.step().time())),
                Cell.of(point.step().run().operation()),
                point.author().isKnown() ? Cell.of(point.author().name()) : Cell.BLANK,
                new Cell(point.value(), Figures.value(point.value(), measure)),
                point.change()
                        .map(change -> new Cell(change.delta(), Figures.delta(change, measure)))
                        .orElse(Cell.BLANK),
                note.isEmpty() ? Cell.BLANK : Cell.of(note));
    }
}
