package io.driftscope.demo.write;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.Parquet;
import org.jspecify.annotations.Nullable;

/** Writes one table's data and delete files, under the schema that is current at the time. */
final class DemoFiles<T> {
    private final Table table;
    private final TableDefinition<T> definition;
    private final SeededIds ids;

    DemoFiles(Table table, TableDefinition<T> definition, SeededIds ids) {
        this.table = table;
        this.definition = definition;
        this.ids = ids;
    }

    /** One file for each partition that the rows fall in. */
    List<StoredFile<T>> writeData(List<T> rows) {
        List<StoredFile<T>> files = new ArrayList<>();
        byPartition(rows)
                .forEach((partition, itsRows) ->
                        files.add(new StoredFile<>(writeDataFile(partition, itsRows), itsRows, Set.of())));
        return files;
    }

    /** Deletes the matching rows by position, in the form that the table's format version asks for. */
    List<DeleteFile> writePositionDeletes(List<StoredFile<T>> files, Predicate<T> matches) {
        List<StoredFile<T>> affected = files.stream()
                .filter(stored -> !stored.positionsOf(matches).isEmpty())
                // The specification wants position deletes sorted by path.
                .sorted(Comparator.comparing(stored -> stored.file().location()))
                .toList();
        if (definition.formatVersion() >= 3) {
            return writeDeletionVectors(affected, matches);
        }
        return affected.stream()
                .collect(Collectors.groupingBy(
                        stored -> table.spec().partitionToPath(stored.file().partition()),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(partition -> writePositionDeleteFile(partition, matches))
                .toList();
    }

    /** Deletes every earlier row that shares its identifier with one of these. For unpartitioned tables. */
    DeleteFile writeEqualityDeletes(List<T> rows) {
        Schema keySchema = table.schema().select(table.schema().identifierFieldNames());
        try {
            EqualityDeleteWriter<Record> writer = Parquet.writeDeletes(newFile(null, "-deletes.parquet"))
                    .forTable(table)
                    .rowSchema(keySchema)
                    .equalityFieldIds(List.copyOf(table.schema().identifierFieldIds()))
                    .createWriterFunc(GenericParquetWriter::create)
                    .buildEqualityWriter();
            try (writer) {
                for (T row : rows) {
                    Record whole = fill(GenericRecord.create(table.schema()), row);
                    Record key = GenericRecord.create(keySchema);
                    keySchema.columns().forEach(column -> key.setField(column.name(), whole.getField(column.name())));
                    writer.write(key);
                }
            }
            return writer.toDeleteFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<PartitionKey, List<T>> byPartition(List<T> rows) {
        Map<PartitionKey, List<T>> partitions = new LinkedHashMap<>();
        PartitionKey key = new PartitionKey(table.spec(), table.schema());
        if (table.spec().isUnpartitioned()) {
            return rows.isEmpty() ? Map.of() : Map.of(key, rows);
        }
        InternalRecordWrapper internal =
                new InternalRecordWrapper(table.schema().asStruct());
        Record record = GenericRecord.create(table.schema());
        for (T row : rows) {
            key.partition(internal.wrap(fill(record, row)));
            partitions.computeIfAbsent(key.copy(), unseen -> new ArrayList<>()).add(row);
        }
        return partitions;
    }

    private DataFile writeDataFile(StructLike partition, List<T> rows) {
        try {
            DataWriter<Record> writer = Parquet.writeData(newFile(partition, ".parquet"))
                    .forTable(table)
                    .withPartition(partition)
                    .createWriterFunc(GenericParquetWriter::create)
                    .build();
            try (writer) {
                Record record = GenericRecord.create(table.schema());
                rows.forEach(row -> writer.write(fill(record, row)));
            }
            return writer.toDataFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DeleteFile writePositionDeleteFile(List<StoredFile<T>> ofOnePartition, Predicate<T> matches) {
        StructLike partition = ofOnePartition.get(0).file().partition();
        try {
            PositionDeleteWriter<Record> writer = Parquet.writeDeletes(newFile(partition, "-deletes.parquet"))
                    .setAll(table.properties())
                    .withSpec(table.spec())
                    .withPartition(partition)
                    .buildPositionWriter();
            try (writer) {
                for (StoredFile<T> stored : ofOnePartition) {
                    for (int position : stored.positionsOf(matches)) {
                        writer.write(PositionDelete.<Record>create()
                                .set(stored.file().location(), position));
                    }
                }
            }
            return writer.toDeleteFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Does not merge earlier vectors, so it serves only files that have none. */
    private List<DeleteFile> writeDeletionVectors(List<StoredFile<T>> files, Predicate<T> matches) {
        OutputFileFactory puffinFiles = OutputFileFactory.builderFor(table, 0, 0)
                .format(FileFormat.PUFFIN)
                .operationId(ids.uuid().toString())
                .suffix("deletes")
                .build();
        BaseDVFileWriter writer = new BaseDVFileWriter(puffinFiles, path -> null);
        try (writer) {
            for (StoredFile<T> stored : files) {
                for (int position : stored.positionsOf(matches)) {
                    writer.delete(
                            stored.file().location(),
                            position,
                            table.spec(),
                            stored.file().partition());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writer.result().deleteFiles();
    }

    private OutputFile newFile(@Nullable StructLike partition, String suffix) {
        String name = "00000-0-" + ids.uuid() + suffix;
        LocationProvider locations = table.locationProvider();
        return table.io()
                .newOutputFile(
                        partition == null || table.spec().isUnpartitioned()
                                ? locations.newDataLocation(name)
                                : locations.newDataLocation(table.spec(), partition, name));
    }

    private Record fill(Record record, T row) {
        List<?> values = definition.values().apply(row);
        for (int position = 0; position < values.size(); position++) {
            record.set(position, values.get(position));
        }
        return record;
    }
}
