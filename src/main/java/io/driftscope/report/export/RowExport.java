package io.driftscope.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.file.OutputFile;
import io.driftscope.report.Grid;
import io.driftscope.report.GridFormat;
import io.driftscope.rows.Changelog;
import io.driftscope.rows.StagedTable;
import io.driftscope.task.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** Writes staged rows to a file: all of them, or nothing at all. */
public final class RowExport {
    private RowExport() {}

    /** Returns the number of rows written. */
    public static long toFile(StagedTable rows, ExportFormat format, OutputFile file) {
        rows.progress().report("Writing " + file.path().getFileName(), Progress.UNKNOWN);
        file.stream(out -> {
            write(rows, format, out);
            rows.progress().stopIfCancelled();
        });
        return rows.size();
    }

    public static void write(StagedTable rows, ExportFormat format, OutputStream out) throws IOException {
        switch (format) {
            case PARQUET ->
                rows.copy(column -> Optional.of(forParquet(column)), "FORMAT parquet, COMPRESSION zstd", out);
            case JSON_LINES -> rows.copy(column -> Optional.of(forJson(column)), "FORMAT json", out);
            case XLSX -> Workbooks.write(rows, out);
            case CSV -> {
                Grid header = new Grid(
                        rows.columns().stream()
                                .map(column -> Grid.Column.text(column.name()))
                                .toList(),
                        List.of());
                out.write(GridFormat.CSV.render(header).getBytes(UTF_8));
                rows.copy(
                        column -> Optional.of(forCsv(column)),
                        "FORMAT csv, HEADER false"
                                + (quoted(rows).isEmpty() ? "" : ", FORCE_QUOTE (" + quoted(rows) + ")"),
                        out);
            }
        }
    }

    /** Quotes keep a semicolon from starting a cell, in a spreadsheet that expects it as the separator. */
    private static String quoted(StagedTable rows) {
        return rows.columns().stream()
                .filter(column -> !isPlain(column.type()))
                .map(StagedTable.Column::sql)
                .collect(joining(", "));
    }

    private static boolean isPlain(SqlType type) {
        return type.isNumber() || type.isBoolean() || type.isDate() || type.isTimestamp();
    }

    /** Parquet has no integer of 128 bits, and DuckDB would write a double. */
    private static String forParquet(StagedTable.Column column) {
        return column.type().name().endsWith("HUGEINT") ? Sql.cast(column.sql(), "DECIMAL(38, 0)") : column.sql();
    }

    /** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
    private static String forCsv(StagedTable.Column column) {
        String text = Sql.cast(column.sql(), "VARCHAR");
        return isPlain(column.type())
                ? column.sql()
                : "CASE WHEN regexp_matches(" + text + ", '^(\\s*[=+@-]|[\\t\\r])') AND NOT regexp_full_match(" + text
                        + ", '-\\d+(\\.\\d+)?') THEN '''' || " + text + " ELSE " + text + " END";
    }

    /** Many JSON readers pass numbers through a double, and JSON has no NaN. */
    private static String forJson(StagedTable.Column column) {
        String text = Sql.cast(column.sql(), "VARCHAR");
        if (column.type().isFloating()) {
            return "CASE WHEN isfinite(" + column.sql() + ") THEN to_json(" + column.sql() + ") ELSE to_json(" + text
                    + ") END";
        }
        return (column.type().name().matches("DECIMAL\\([^)]*\\)|U?HUGEINT")
                        || column.name().equals(Changelog.SNAPSHOT_ID))
                ? text
                : column.sql();
    }
}
