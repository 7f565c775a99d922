package io.driftscope.ui.rows;

import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.question.Question;
import io.driftscope.report.Figures;
import io.driftscope.report.Moments;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.RowChange;
import io.driftscope.rows.RowView;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.ui.grid.ColumnGroup;
import io.driftscope.ui.grid.GridCell;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays changes out as column groups: the key, frozen, and then A beside B or both in one. */
final class ChangeColumnGroups {
    private final RowsViewModel model;
    private final ChangeSummary summary;
    private final RowView view;
    private final List<RowChange> sample;
    private final List<RowColumn> keys;
    private final List<RowColumn> values;

    ChangeColumnGroups(RowsViewModel model, RowsViewModel.Listing listing, boolean hideUnchanged) {
        this.model = model;
        this.summary = listing.found().summary();
        this.view = listing.view();
        this.sample = listing.pages().sample();
        Question question = summary.question().question();
        String asked = String.join(" ", question.metrics()) + " " + String.join(" ", question.dimensions());
        // Where nothing was updated, all columns are equally relevant.
        boolean narrow = hideUnchanged
                && (summary.countsColumns()
                        ? summary.count(ChangeKind.UPDATED) > 0
                        : summary.columns().stream().anyMatch(this::isChanged))
                && (view.kinds().isEmpty() || view.kinds().contains(ChangeKind.UPDATED));
        this.keys = summary.columns().stream()
                .filter(column -> summary.key().stream()
                        .anyMatch(path ->
                                path.column().equals(column) && path.fields().isEmpty()))
                .toList();
        this.values = summary.columns().stream()
                .filter(column -> !keys.contains(column))
                .filter(column -> !narrow
                        || isChanged(column)
                        || Pattern.compile("\\b" + Pattern.quote(column.name()) + "\\b")
                                .matcher(asked)
                                .find())
                .toList();
    }

    /** An engine does not count updates by column, but the rows that it sent are all that is shown. */
    private boolean isChanged(RowColumn column) {
        return summary.countsColumns()
                ? summary.updates(column) > 0
                : sample.stream().anyMatch(change -> change.changed().contains(column.position()));
    }

    /** The columns that scroll. */
    List<RowColumn> values() {
        return values;
    }

    List<ColumnGroup<RowChange>> sideBySide(Moments moments) {
        Comparison comparison = summary.question().comparison();
        return List.of(
                frozen(),
                new ColumnGroup<>(
                        "A · " + title(comparison.a(), moments),
                        "side-a",
                        false,
                        values.stream()
                                .map(column -> column(column, false, change -> side(change, column, false), 1))
                                .toList()),
                new ColumnGroup<>(
                        "B · " + title(comparison.b(), moments),
                        "side-b",
                        false,
                        values.stream()
                                .map(column -> column(column, true, change -> side(change, column, true), 1))
                                .toList()));
    }

    private String title(Version version, Moments moments) {
        return (summary.question().comparison().isAcrossTables()
                        ? version.table().name() + ", "
                        : "")
                + moments.brief(version);
    }

    List<ColumnGroup<RowChange>> unified() {
        return List.of(
                frozen(),
                new ColumnGroup<>(
                        "",
                        "",
                        false,
                        values.stream()
                                .map(column ->
                                        column(column, true, change -> both(change, column), isChanged(column) ? 2 : 1))
                                .toList()));
    }

    private ColumnGroup<RowChange> frozen() {
        ColumnGroup.Column<RowChange> glyph = new ColumnGroup.Column<>(
                "",
                30,
                false,
                change -> GridCell.of(glyph(change.kind()), change.kind().id(), "glyph"),
                () -> {});
        return new ColumnGroup<>(
                "",
                "",
                true,
                Stream.concat(
                                Stream.of(glyph),
                                keys.stream()
                                        .map(column -> column(
                                                column,
                                                true,
                                                change -> GridCell.value(
                                                        change.latest().get(column.position())),
                                                1)))
                        .toList());
    }

    static String glyph(ChangeKind kind) {
        return switch (kind) {
            case INSERTED -> "+";
            case DELETED -> "−";
            case UPDATED -> "→";
        };
    }

    private ColumnGroup.Column<RowChange> column(
            RowColumn column, boolean after, Function<RowChange, GridCell> cell, int valuesPerCell) {
        String arrow = view.sort()
                .filter(sort -> sort.column() == column.position() && sort.byAfter() == after)
                .map(sort -> sort.descending() ? " ↓" : " ↑")
                .orElse("");
        String title =
                Figures.printable(column.name()) + (summary.ignored().contains(column.name()) ? " (ignored)" : "");
        Stream<String> texts = sample.stream()
                .flatMap(change -> Stream.of(change.before(), change.after()))
                .filter(side -> !side.isEmpty())
                .map(side -> Figures.key(side.get(column.position())).repeat(valuesPerCell)
                        + (valuesPerCell > 1 ? "   " : ""));
        return new ColumnGroup.Column<>(
                title + arrow,
                ColumnGroup.widthFor(title, texts),
                column.type().isNumber(),
                cell,
                () -> model.sortBy(column, after));
    }

    private static GridCell side(RowChange change, RowColumn column, boolean after) {
        List<@Nullable String> own = after ? change.after() : change.before();
        int position = column.position();
        if (own.isEmpty()) {
            return GridCell.of("", "absent");
        }
        if (!change.changed().contains(position)) {
            return GridCell.value(own.get(position), change.kind().id());
        }
        String state = after ? "now" : "was";
        return column.type().isNumber()
                ? GridCell.value(own.get(position), state)
                : GridCell.against(own.get(position), (after ? change.before() : change.after()).get(position), state);
    }

    private static GridCell both(RowChange change, RowColumn column) {
        if (!change.changed().contains(column.position())) {
            return GridCell.value(
                    change.latest().get(column.position()), change.kind().id());
        }
        return GridCell.of(
                Figures.shortened(side(change, column, false).text(), 40) + " → "
                        + side(change, column, true).text(),
                "now");
    }
}
