package io.driftscope.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;

/** Files and metadata as other writers leave them, which Iceberg's own API would not. */
public final class ForeignFiles {
    private ForeignFiles() {}

    /** Has DuckDB write a query's rows as Parquet. {@code fieldIds} is a DuckDB struct, or empty for no ids. */
    public static DataFiles.Builder parquet(TestTable table, String name, String query, String fieldIds)
            throws IOException, SQLException {
        Path file = table.folder().resolve(name);
        Files.createDirectories(file.getParent());
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            long rows = statement.executeUpdate("COPY (" + query + ") TO '" + file + "' (FORMAT parquet"
                    + (fieldIds.isEmpty() ? "" : ", FIELD_IDS " + fieldIds) + ")");
            return describe(table, file, rows);
        }
    }

    /** A Parquet file's manifest entry, without statistics. */
    public static DataFiles.Builder describe(TestTable table, Path file, long rows) throws IOException {
        return DataFiles.builder(table.iceberg().spec())
                .withPath(file.toString())
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(rows);
    }

    public static Path metadataFile(TestTable table) {
        return Path.of(table.metadata().metadataFileLocation());
    }

    /** Edits the newest metadata file in place. The builder does not see the edit. */
    public static void editMetadata(TestTable table, Consumer<ObjectNode> edit) throws IOException {
        ObjectMapper json = new ObjectMapper();
        ObjectNode metadata = (ObjectNode) json.readTree(metadataFile(table).toFile());
        edit.accept(metadata);
        json.writeValue(metadataFile(table).toFile(), metadata);
    }

    public static void truncate(Path file, long length) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(length);
        }
    }
}
