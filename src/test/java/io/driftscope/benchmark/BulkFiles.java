package io.driftscope.benchmark;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.parquet.ParquetUtil;

/** Writes a table's files from SQL, which is many times quicker than Iceberg's generic writer. */
final class BulkFiles {
    private final Table table;
    private final PlainDuckDb duckDb;
    private int written;

    BulkFiles(Table table, PlainDuckDb duckDb) {
        this.table = table;
        this.duckDb = duckDb;
    }

    /** The partition is a path such as {@code day=2026-01-01}, or empty. */
    DataFile data(String query, String partition) throws IOException, SQLException {
        InputFile file = write(query, table.schema());
        return DataFiles.builder(table.spec())
                .withInputFile(file)
                .withPartitionPath(partition)
                .withMetrics(metrics(file))
                .build();
    }

    /** Deletes the file's rows that pass the condition. */
    DeleteFile positionDeletes(DataFile from, String condition) throws IOException, SQLException {
        InputFile file = write(
                "SELECT " + Sql.string(from.location()) + " AS file_path, file_row_number AS pos FROM "
                        + PlainDuckDb.read(List.of(from.location())) + " WHERE " + condition,
                DeleteSchemaUtil.pathPosSchema());
        return FileMetadata.deleteFileBuilder(table.spec())
                .ofPositionDeletes()
                .withInputFile(file)
                .withPartition(from.partition())
                .withReferencedDataFile(from.location())
                .withRecordCount(metrics(file).recordCount())
                .build();
    }

    /** For an unpartitioned table. */
    DeleteFile equalityDeletes(String query, String key) throws IOException, SQLException {
        InputFile file = write(query, table.schema().select(key));
        return FileMetadata.deleteFileBuilder(table.spec())
                .ofEqualityDeletes(table.schema().findField(key).fieldId())
                .withInputFile(file)
                .withMetrics(metrics(file))
                .build();
    }

    private InputFile write(String query, Schema columns) throws IOException, SQLException {
        Path file = Files.createDirectories(Path.of(table.location(), "data")).resolve(written++ + ".parquet");
        duckDb.execute("COPY (" + query + ") TO " + Sql.string(file.toString())
                + " (FORMAT parquet, COMPRESSION zstd, FIELD_IDS "
                + columns.columns().stream()
                        .map(column -> column.name() + ": " + column.fieldId())
                        .collect(joining(", ", "{", "})")));
        return table.io().newInputFile(file.toString());
    }

    private static Metrics metrics(InputFile file) {
        return ParquetUtil.fileMetrics(file, MetricsConfig.getDefault());
    }
}
