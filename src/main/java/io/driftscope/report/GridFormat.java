package io.driftscope.report;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text forms of a {@link Grid}. In each, what came from a table stays text. */
public enum GridFormat {
    /** Aligned for a terminal. */
    TEXT,
    MARKDOWN,
    CSV,
    TSV;

    private static final Pattern MARKDOWN_SPECIAL =
            Pattern.compile("[\\\\`*\\[\\]<>|&~$]|(?<![\\p{Alnum}])_|_(?![\\p{Alnum}])");
    private static final Pattern FORMULA_START = Pattern.compile("\\s*[=+\\-@]|[\\t\\r]");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

    public String render(Grid grid) {
        StringWriter text = new StringWriter();
        write(grid, new PrintWriter(text));
        return text.toString();
    }

    public void write(Grid grid, PrintWriter out) {
        List<Grid.Cell> header = grid.columns().stream()
                .map(column -> Grid.Cell.of(column.title()))
                .toList();
        Function<List<Grid.Cell>, String> line = switch (this) {
            case TEXT -> aligned(grid, header);
            case MARKDOWN ->
                row -> row.stream()
                        .map(cell -> markdown(Figures.printable(cell.shown())))
                        .collect(joining(" | ", "| ", " |"));
            case CSV -> row -> separated(row, ",");
            case TSV -> row -> separated(row, "\t");
        };
        out.print(line.apply(header) + "\n");
        if (this == MARKDOWN) {
            out.print(grid.columns().stream()
                    .map(column -> column.isNumber() ? "---:" : "---")
                    .collect(joining(" | ", "| ", " |\n")));
        }
        grid.rows().forEach(row -> out.print(line.apply(row) + "\n"));
        out.flush();
    }

    public static String markdown(String text) {
        return MARKDOWN_SPECIAL.matcher(text).replaceAll("\\\\$0");
    }

    /** NULL is an empty field, and the empty string is two quotes. */
    private static String separated(List<Grid.Cell> row, String separator) {
        return row.stream()
                .map(cell -> cell.value() == null ? "" : field(cell.value(), separator))
                .collect(joining(separator));
    }

    private static String field(String value, String separator) {
        boolean formula = FORMULA_START.matcher(value).lookingAt()
                && !NUMBER.matcher(value).matches();
        String text = formula ? "'" + value : value;
        boolean quote = text.isEmpty()
                || !text.equals(text.strip())
                || Stream.of(separator, ";", "\"", "\n", "\r").anyMatch(text::contains);
        return quote ? "\"" + text.replace("\"", "\"\"") + "\"" : text;
    }

    private static Function<List<Grid.Cell>, String> aligned(Grid grid, List<Grid.Cell> header) {
        int[] widths = IntStream.range(0, header.size())
                .map(column -> Stream.concat(Stream.of(header), grid.rows().stream())
                        .mapToInt(row -> width(Figures.printable(row.get(column).shown())))
                        .max()
                        .orElse(0))
                .toArray();
        return row -> IntStream.range(0, row.size())
                .mapToObj(column -> {
                    String text = Figures.printable(row.get(column).shown());
                    String padding = " ".repeat(widths[column] - width(text));
                    return grid.columns().get(column).isNumber() ? padding + text : text + padding;
                })
                .collect(joining("  "))
                .stripTrailing();
    }

    /** Terminals give East Asian characters two cells. */
    private static int width(String text) {
        return text.codePoints()
                .map(point -> (point >= 0x2E80 && point <= 0xD7A3) || point >= 0x1F300 ? 2 : 1)
                .sum();
    }
}
