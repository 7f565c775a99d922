package io.driftscope.testing;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A snapshot's rows according to Iceberg's generic reader, which is no judge of files without field ids. */
public final class Oracle {
    /** A live row, and where it is stored. */
    public record StoredRow(Record record, String file, long position) {
        /** The value of a top-level field; NULL if the schema that was read lacks the field. */
        public @Nullable Object get(int fieldId) {
            Types.NestedField field = record.struct().field(fieldId);
            return field == null ? null : record.getField(field.name());
        }
    }

    private record View(long snapshotId, Types.StructType columns) {}

    private final Table table;
    private final Map<View, List<StoredRow>> cache = new HashMap<>();

    public Oracle(Table table) {
        this.table = table;
    }

    /** The schema that was current when the snapshot was committed. */
    public Schema schema(long snapshotId) {
        return requireNonNull(table.schemas().get(table.snapshot(snapshotId).schemaId()));
    }

    /** The rows under the snapshot's own schema. */
    public List<StoredRow> rows(long snapshotId) {
        return rows(snapshotId, schema(snapshotId));
    }

    /** The rows projected by field id onto any schema, ordered by file name and position. */
    public List<StoredRow> rows(long snapshotId, Schema projection) {
        return cache.computeIfAbsent(new View(snapshotId, projection.asStruct()), view -> read(snapshotId, projection));
    }

    private List<StoredRow> read(long snapshotId, Schema projection) {
        int width = projection.columns().size();
        Schema located = TypeUtil.join(projection, new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION));
        List<StoredRow> rows = new ArrayList<>();
        try (CloseableIterable<Record> records = IcebergGenerics.read(table)
                .useSnapshot(snapshotId)
                .project(located)
                .build()) {
            for (Record stored : records) {
                Record plain = GenericRecord.create(projection);
                for (int position = 0; position < width; position++) {
                    plain.set(position, stored.get(position));
                }
                rows.add(new StoredRow(plain, stored.get(width).toString(), stored.get(width + 1, Long.class)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        rows.sort(Comparator.comparing(StoredRow::file).thenComparing(StoredRow::position));
        return List.copyOf(rows);
    }
}
