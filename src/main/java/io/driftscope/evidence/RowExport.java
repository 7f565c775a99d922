package io.driftscope.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.driftscope.catalog.OpenTable;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.rows.Changelog;
import io.driftscope.rows.StagedTable;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.workspace.AtomicFile;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Writes staged rows to a file: all of them, or nothing at all. */
public final class RowExport {
    private RowExport() {}

    /** Returns the number of rows written. */
    public static long toFile(StagedTable rows, ExportFormat format, Path file) {
        try {
            rows.progress().report("Writing " + file.getFileName(), Progress.UNKNOWN);
            AtomicFile.stream(file, out -> {
                write(rows, format, out);
                rows.progress().stopIfCancelled();
            });
            return rows.size();
        } catch (IOException failure) {
            throw UserException.wrap(
                    "Cannot write " + file, "Check that its folder is writable and has room.", failure);
        }
    }

    /** A table's own folder is never written to, where a clean-up job would take the file for an orphan. */
    public static void requireOutside(Path file, OpenTable table) {
        Path existing = file.toAbsolutePath().normalize();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        try {
            if ((existing.toRealPath() + File.separator).startsWith(table.location() + File.separator)) {
                throw new UserException(
                        "Cannot write " + file + ": it lies in the folder of the table " + table.name() + ".",
                        "Driftscope never writes to a table. Choose another folder.");
            }
        } catch (IOException failure) {
            throw UserException.wrap("Cannot write " + file, "", failure);
        }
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
