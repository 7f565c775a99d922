package io.driftscope.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of results on its way out. */
public record Grid(List<Column> columns, List<List<Cell>> rows) {
    public static Grid ofText(List<String> titles, List<List<String>> rows) {
        return new Grid(
                titles.stream().map(Column::text).toList(),
                rows.stream().map(row -> row.stream().map(Cell::of).toList()).toList());
    }

    public record Column(String title, boolean isNumber) {
        public static Column text(String title) {
            return new Column(title, false);
        }

        public static Column number(String title) {
            return new Column(title, true);
        }
    }

    /** The value is for programs and spreadsheets; what is shown is for people. */
    public record Cell(@Nullable String value, String shown) {
        public static final Cell BLANK = new Cell(null, "");

        public static Cell of(String text) {
            return new Cell(text, Figures.printable(text));
        }
    }
}
