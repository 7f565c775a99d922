package io.driftscope.scan;

import io.driftscope.scan.schema.IcebergValues;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * A table that stands at one snapshot, for Iceberg's planner. Iceberg binds partition specs to one schema, and a source
 * column that this schema lacks, or has in another type since the table was replaced, loses its values; here each spec is bound to the types that the snapshot's files have.
 */
final class PinnedTable extends BaseTable {
    private static final int MAX_LOST_FIELDS = 10_000;

    private final transient Snapshot snapshot;
    private final transient Map<Integer, PartitionSpec> specs = new HashMap<>();
    private final transient Map<Integer, Schema> schemas = new HashMap<>();

    PinnedTable(OpenTable table, Snapshot snapshot) {
        super(new StaticTableOperations(table.metadata(), table.io()), table.name(), report -> {});
        this.snapshot = snapshot;

        Schema own = table.at(snapshot).schema();
        specs.putAll(specsAt(table.at(snapshot)));
        schemas.putAll(table.metadata().schemasById());
        Schema lost = lostFields(table.metadata());
        schemas.put(lost.schemaId(), lost);
        // The planner takes a field's type from the schema with the highest id.
        schemas.put(Integer.MAX_VALUE, new Schema(Integer.MAX_VALUE, own.columns()));
    }

    /** The table's partition specs, by id, with the types that the version's files have. */
    static Map<Integer, PartitionSpec> specsAt(Version version) {
        List<Schema> newestFirst = version.table().schemasNewestFirst();
        return version.table().metadata().specs().stream()
                .collect(Collectors.toMap(PartitionSpec::specId, spec -> rebound(spec, version.schema(), newestFirst)));
    }

    private static PartitionSpec rebound(PartitionSpec spec, Schema own, List<Schema> newestFirst) {
        Map<Integer, Types.NestedField> sources = new LinkedHashMap<>();
        for (PartitionField field : spec.fields()) {
            int id = field.sourceId();
            Type ownType = own.findType(id);
            Predicate<Type> usable = type -> type != null
                    && type.isPrimitiveType()
                    && spec.fields().stream()
                            .allMatch(other ->
                                    other.sourceId() != id || other.transform().canTransform(type));
            Optional<Type> type = Stream.concat(Stream.of(spec.schema(), own), newestFirst.stream())
                    .map(schema -> schema.findType(id))
                    .filter(usable)
                    .filter(found -> !usable.test(ownType) || IcebergValues.promotes(ownType, found))
                    .findFirst();
            if (type.isEmpty()) {
                return spec;
            }
            sources.put(id, Types.NestedField.optional(id, "_source_" + id, type.get()));
        }
        return sources.values().stream()
                        .allMatch(source -> source.type().equals(spec.schema().findType(source.fieldId())))
                ? spec
                : spec.toUnbound().bind(new Schema(List.copyOf(sources.values())));
    }

    /**
     * Expiry can remove the last schema with a column that equality deletes still use, and the planner then fails. It
     * accepts a placeholder field, and reads no statistics for one that is not of a primitive type.
     */
    private static Schema lostFields(TableMetadata metadata) {
        Set<Integer> known = new HashSet<>();
        metadata.schemas()
                .forEach(schema ->
                        known.addAll(TypeUtil.indexById(schema.asStruct()).keySet()));
        return new Schema(
                -1,
                IntStream.rangeClosed(1, metadata.lastColumnId())
                        .filter(id -> !known.contains(id))
                        .limit(MAX_LOST_FIELDS)
                        .mapToObj(id -> Types.NestedField.optional(id, "lost_" + id, Types.StructType.of()))
                        .toList());
    }

    @Override
    public Snapshot currentSnapshot() {
        return snapshot;
    }

    @Override
    public Map<Integer, PartitionSpec> specs() {
        return specs;
    }

    @Override
    public Map<Integer, Schema> schemas() {
        return schemas;
    }
}
