package io.driftscope.rows;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.task.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A finished result in DuckDB, to be shown or exported. Use it only while holding the session's lock. */
public final class StagedTable {
    public record Column(String name, SqlType type) {
        public String sql() {
            return Sql.identifier(name);
        }
    }

    private final RowAccess access;
    private final String name;
    private final List<Column> columns;

    public StagedTable(RowAccess access, String name) {
        this.access = access;
        this.name = name;
        this.columns = access.database()
                .query(
                        "DESCRIBE " + name,
                        access.progress(),
                        row -> new Column(row.getString("column_name"), new SqlType(row.getString("column_type"))));
    }

    public List<Column> columns() {
        return columns;
    }

    public long size() {
        return access.database().number("SELECT count(*) FROM " + name, access.progress());
    }

    public Progress progress() {
        return access.progress();
    }

    public List<List<@Nullable String>> page(long offset, int size) {
        // A column of that name hides the row's number.
        boolean numbered = columns.stream().noneMatch(column -> column.name().equalsIgnoreCase("rowid"));
        return access.database()
                .query(
                        columns.stream()
                                        .map(column -> Texts.of(column.sql()))
                                        .collect(joining(", ", "SELECT ", " FROM " + name))
                                + (numbered
                                        ? " WHERE rowid >= " + offset + " AND rowid < " + (offset + size)
                                        : " LIMIT " + size + " OFFSET " + offset),
                        access.progress(),
                        row -> Texts.read(row, 1, columns.size()));
    }

    /**
     * Has DuckDB write the rows, and sends its file on.
     *
     * @param value SQL for what is written of each column; empty leaves the column out
     * @param options those of DuckDB's {@code COPY}
     */
    public void copy(Function<Column, Optional<String>> value, String options, OutputStream out) throws IOException {
        Path file = access.scratchFolder().resolve(UUID.randomUUID() + ".export");
        String items = columns.stream()
                .flatMap(column -> value.apply(column).map(sql -> sql + " AS " + column.sql()).stream())
                .collect(joining(", "));
        try {
            access.database()
                    .execute(
                            "COPY (SELECT " + items + " FROM " + name + ") TO " + Sql.string(file.toString()) + " ("
                                    + options + ")",
                            access.progress());
            try (InputStream in = Files.newInputStream(file)) {
                byte[] buffer = new byte[1 << 20];
                for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                    access.progress().stopIfCancelled();
                    out.write(buffer, 0, read);
                }
            }
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
