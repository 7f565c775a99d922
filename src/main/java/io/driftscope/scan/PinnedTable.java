package io.driftscope.scan;

import io.driftscope.catalog.OpenTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * A table that stands at one snapshot, for Iceberg's planner. Iceberg binds partition specs to one schema, and a source
 * column that this schema lacks loses its values; here each spec is bound to a schema that has its columns.
 */
final class PinnedTable extends BaseTable {
    private static final int MAX_LOST_FIELDS = 10_000;

    private final transient Snapshot snapshot;
    private final transient Map<Integer, PartitionSpec> specs = new HashMap<>();
    private final transient Map<Integer, Schema> schemas = new HashMap<>();

    PinnedTable(OpenTable table, Snapshot snapshot) {
        super(new StaticTableOperations(table.metadata(), table.io()), table.name(), report -> {});
        this.snapshot = snapshot;
        List<Schema> newestFirst = table.schemasNewestFirst();
        table.metadata().specs().forEach(spec -> specs.put(spec.specId(), rebound(spec, newestFirst)));
        schemas.putAll(table.metadata().schemasById());
        Schema lost = lostFields(table.metadata());
        schemas.put(lost.schemaId(), lost);
    }

    private static PartitionSpec rebound(PartitionSpec spec, List<Schema> newestFirst) {
        Predicate<Schema> hasSources =
                schema -> spec.fields().stream().allMatch(field -> schema.findField(field.sourceId()) != null);
        return hasSources.test(spec.schema())
                ? spec
                : newestFirst.stream()
                        .filter(hasSources)
                        .findFirst()
                        .map(schema -> spec.toUnbound().bind(schema))
                        .orElse(spec);
    }

    /**
     * Expiry can remove the last schema with a column that equality deletes still use, and the planner then gives up.
     * It accepts a stand-in, and looks at no statistics for one that is not of a primitive type.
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
