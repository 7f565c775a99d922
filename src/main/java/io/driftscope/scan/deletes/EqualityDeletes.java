package io.driftscope.scan.deletes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.driftscope.scan.FileScan;
import io.driftscope.scan.Slice;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.Field;
import io.driftscope.scan.schema.FieldBinder;
import io.driftscope.scan.schema.IcebergValues;
import io.driftscope.scan.schema.SchemaNames;
import io.driftscope.scan.schema.Shape;
import io.driftscope.table.OpenTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The equality deletes of slices of one snapshot, as one anti-join for each set of key columns. The join repeats the
 * planner's rule (a later sequence number, and the same partition unless the delete is global), as pairing every slice
 * with every delete file would grow with their product.
 */
public final class EqualityDeletes {
    public static final String SEQUENCE = "_sequence";
    private static final String PARTITION = "_partition";

    private record KeySet(List<Integer> ids, boolean global) {}

    /** A query of deletes, which has {@link #SEQUENCE} and the columns that a row must match. */
    public record Keyed(List<String> matched, String sql) {
        public String condition(String rows, String deletes) {
            return matched.stream()
                            .map(name -> rows + "." + name + " IS NOT DISTINCT FROM " + deletes + "." + name + " AND ")
                            .collect(joining())
                    + rows + "." + SEQUENCE + " < " + deletes + "." + SEQUENCE;
        }
    }

    private final OpenTable table;
    private final FileScan scan;
    private final Map<String, Long> partitionNumbers = new HashMap<>();
    private final Map<KeySet, Map<String, FileScan.Input>> files = new LinkedHashMap<>();
    private final Map<String, BoundColumn> keyColumns = new LinkedHashMap<>();

    public EqualityDeletes(OpenTable table, FileScan scan, List<Slice> slices) {
        this.table = table;
        this.scan = scan;
        for (Slice slice : slices) {
            for (DeleteFile delete : slice.deletes()) {
                if (delete.content() == FileContent.EQUALITY_DELETES) {
                    add(slice, delete);
                }
            }
        }
    }

    private void add(Slice slice, DeleteFile delete) {
        boolean global = requireNonNull(table.metadata().spec(delete.specId())).isUnpartitioned();
        KeySet keys = new KeySet(
                delete.equalityFieldIds().stream().distinct().sorted().toList(), global);
        files.computeIfAbsent(keys, set -> new LinkedHashMap<>())
                .computeIfAbsent(delete.location() + "@" + delete.dataSequenceNumber(), key -> {
                    scan.requireColumns(
                            delete,
                            keys.ids().stream()
                                    .map(id -> keyColumns.computeIfAbsent(name(id), name -> keyColumn(id, delete)))
                                    .toList());
                    return new FileScan.Input(
                            delete, global ? PartitionSpec.unpartitioned() : slice.spec(), constants(slice, delete));
                });
    }

    /**
     * A key is matched even after its column was dropped, in the widest type that it has had. If a replaced table gave
     * its id to another field, only the files tell what it is.
     */
    private BoundColumn keyColumn(int id, DeleteFile delete) {
        List<List<NestedField>> chains = table.schemasNewestFirst().stream()
                .flatMap(schema -> SchemaNames.byId(schema, id).stream())
                .toList();
        return chains.stream()
                .findFirst()
                .filter(newest -> chains.stream()
                        .allMatch(chain -> ids(chain).equals(ids(newest))
                                && fits(
                                        SchemaNames.last(chain).type(),
                                        SchemaNames.last(newest).type())))
                .map(new FieldBinder(table)::bind)
                .orElseGet(() -> {
                    List<Integer> path = scan.layoutOf(delete).idsDownTo(id).orElse(List.of(id));
                    return new BoundColumn(
                            path.subList(0, path.size() - 1).stream()
                                    .map(parent -> new BoundColumn.Parent(parent, false))
                                    .toList(),
                            Field.withoutDefault("", id, new Shape.AsStored()));
                });
    }

    private static List<Integer> ids(List<NestedField> chain) {
        return chain.stream().map(NestedField::fieldId).toList();
    }

    private static boolean fits(Type older, Type newest) {
        return older.isNestedType() ? older.typeId() == newest.typeId() : IcebergValues.promotes(older, newest);
    }

    private static String name(int fieldId) {
        return "_k" + fieldId;
    }

    /** The columns that the data files must supply besides the question's. */
    public Map<String, BoundColumn> keyColumns() {
        return keyColumns;
    }

    /** What the rows of a file in the slice's partition must carry for the joins. */
    public Map<String, Long> constants(Slice slice, ContentFile<?> file) {
        long partition =
                partitionNumbers.computeIfAbsent(slice.id().partition(), key -> (long) partitionNumbers.size());
        return Map.of(SEQUENCE, Objects.requireNonNullElse(file.dataSequenceNumber(), 0L), PARTITION, partition);
    }

    /** The deletes of each set of key columns. */
    public List<Keyed> keyed() {
        List<Keyed> all = new ArrayList<>();
        files.forEach((keys, inputs) -> {
            Map<String, BoundColumn> columns = new LinkedHashMap<>();
            keys.ids().forEach(id -> columns.put(name(id), keyColumns.get(name(id))));
            List<String> matched = new ArrayList<>(columns.keySet());
            if (!keys.global()) {
                matched.add(PARTITION);
            }
            all.add(new Keyed(matched, scan.select(List.copyOf(inputs.values()), columns)));
        });
        return all;
    }

    /** Joins to follow the data, which has the alias {@code rows}. */
    public String antiJoins(String rows) {
        StringBuilder sql = new StringBuilder();
        int number = 0;
        for (Keyed deletes : keyed()) {
            String alias = "equality" + number++;
            // One row for each key keeps the join linear when a key is deleted again and again.
            sql.append(" ANTI JOIN (SELECT ")
                    .append(deletes.matched().stream().map(name -> name + ", ").collect(joining()))
                    .append("max(" + SEQUENCE + ") AS " + SEQUENCE + " FROM (" + deletes.sql())
                    .append(") GROUP BY ALL) AS " + alias + " ON " + deletes.condition(rows, alias));
        }
        return sql.toString();
    }
}
