package io.driftscope.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.util.SnapshotUtil;

/** A demo table as Iceberg's own parser and generic reader see it, sharing no code with the writer. */
record WrittenTable(Table table, TableMetadata metadata) {

    static WrittenTable open(Path folder) {
        try {
            String version = Files.readString(folder.resolve("metadata/version-hint.text"));
            StaticTableOperations operations = new StaticTableOperations(
                    folder.resolve("metadata/v" + version + ".metadata.json").toString(), new ReadOnlyFiles());
            return new WrittenTable(new BaseTable(operations, folder.toString()), operations.current());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static BigDecimal revenueOf(List<Record> orders) {
        return orders.stream()
                .map(order -> (BigDecimal) order.getField("net_revenue"))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    List<Record> rows() {
        return read(IcebergGenerics.read(table));
    }

    List<Record> rowsAt(Instant time) {
        return read(IcebergGenerics.read(table).asOfTime(time.toEpochMilli()));
    }

    Snapshot snapshotAt(Instant time) {
        return table.snapshot(SnapshotUtil.snapshotIdAsOfTime(table, time.toEpochMilli()));
    }

    List<FileScanTask> filesAt(Instant time) {
        return drain(table.newScan().asOfTime(time.toEpochMilli()).planFiles());
    }

    List<DeleteFile> deleteFiles() {
        return drain(table.newScan().planFiles()).stream()
                .flatMap(task -> task.deletes().stream())
                .toList();
    }

    /** The reader appends a position column to rows of files that have deletes; equal rows must be equal records. */
    private List<Record> read(IcebergGenerics.ScanBuilder scan) {
        return drain(CloseableIterable.transform(scan.build(), row -> {
            Record plain = GenericRecord.create(table.schema());
            for (int position = 0; position < plain.size(); position++) {
                plain.set(position, row.get(position));
            }
            return plain;
        }));
    }

    private static <T> List<T> drain(CloseableIterable<T> source) {
        List<T> all = new ArrayList<>();
        try (source) {
            source.forEach(all::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    private static final class ReadOnlyFiles implements FileIO {
        @Override
        public InputFile newInputFile(String location) {
            return org.apache.iceberg.Files.localInput(location);
        }

        @Override
        public OutputFile newOutputFile(String location) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void deleteFile(String location) {
            throw new UnsupportedOperationException();
        }
    }
}
