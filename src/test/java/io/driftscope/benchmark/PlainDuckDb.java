package io.driftscope.benchmark;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;

/** DuckDB without Driftscope: it writes the benchmark's files, and is the peer that scans snapshots in full. */
final class PlainDuckDb implements AutoCloseable {
    private final Connection connection;

    PlainDuckDb(Path spill) throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET temp_directory = " + Sql.string(spill.toString()));
        // Like Driftscope, it leaves caching of files to the operating system.
        execute("SET enable_external_file_cache = false");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row with its values joined by spaces, sorted. */
    List<String> rows(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows.stream().sorted().toList();
        }
    }

    /** A snapshot with position deletes as a subquery. It is planned here, so the peer's time leaves planning out. */
    static String snapshot(Table table, long id) throws IOException {
        List<String> plain = new ArrayList<>();
        List<String> eroded = new ArrayList<>();
        Set<String> deletes = new TreeSet<>();
        try (CloseableIterable<FileScanTask> tasks =
                table.newScan().useSnapshot(id).planFiles()) {
            for (FileScanTask task : tasks) {
                (task.deletes().isEmpty() ? plain : eroded).add(task.file().location());
                task.deletes().forEach(delete -> deletes.add(delete.location()));
            }
        }
        return "(FROM " + read(plain)
                + (eroded.isEmpty()
                        ? ""
                        : " UNION ALL SELECT d.* FROM " + read(eroded) + " d ANTI JOIN " + read(deletes)
                                + " ON file_path = d.filename AND pos = d.file_row_number")
                + ")";
    }

    static String read(Collection<String> paths) {
        return paths.stream()
                .map(Sql::string)
                .collect(joining(", ", "read_parquet([", "], hive_partitioning = false)"));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
