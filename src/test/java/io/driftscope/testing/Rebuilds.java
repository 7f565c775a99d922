package io.driftscope.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.JsonUtil;

/** CREATE OR REPLACE with another schema, in the two ways that writers number the new fields. */
public enum Rebuilds {
    /** As Iceberg's Java library does it: a name keeps its id, whatever its new type. */
    BY_NAME,
    /** The fields are numbered from 1 again. */
    BY_POSITION;

    public long replace(TestTable table, String columns, Row... rows) {
        return replace(table, Row.schema(columns), spec -> spec, List.of(rows));
    }

    public long replace(
            TestTable table, Schema schema, UnaryOperator<PartitionSpec.Builder> partitioning, List<Row> rows) {
        TableOperations operations = ((BaseTable) table.iceberg()).operations();
        TableMetadata base = operations.current();
        Schema fresh = TypeUtil.assignFreshIds(schema, new AtomicInteger()::incrementAndGet);
        PartitionSpec spec = partitioning.apply(PartitionSpec.builderFor(fresh)).build();
        operations.commit(
                base,
                this == BY_NAME
                        ? base.buildReplacement(fresh, spec, SortOrder.unsorted(), base.location(), Map.of())
                        : renumbered(base, fresh, spec));
        return table.append(rows);
    }

    /** By way of JSON, because Iceberg's builder would bind the old partition specs to the new schema. */
    private static TableMetadata renumbered(TableMetadata base, Schema schema, PartitionSpec spec) {
        ObjectNode json = tree(TableMetadataParser.toJson(TableMetadata.buildFrom(base)
                .removeRef(SnapshotRef.MAIN_BRANCH)
                .discardChanges()
                .build()));
        int schemaId = Collections.max(base.schemasById().keySet()) + 1;
        int specId = Collections.max(base.specsById().keySet()) + 1;
        json.withArray("schemas").add(tree(SchemaParser.toJson(schema)).put("schema-id", schemaId));
        json.withArray("partition-specs")
                .add(tree(PartitionSpecParser.toJson(spec)).put("spec-id", specId));
        json.put("current-schema-id", schemaId)
                .put("default-spec-id", specId)
                .put("last-column-id", Math.max(base.lastColumnId(), schema.highestFieldId()));
        return TableMetadataParser.fromJson(json.toString());
    }

    private static ObjectNode tree(String json) {
        return JsonUtil.parse(json, ObjectNode.class::cast);
    }
}
