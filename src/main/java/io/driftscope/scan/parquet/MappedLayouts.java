package io.driftscope.scan.parquet;

import io.driftscope.scan.schema.FittedMapping;
import io.driftscope.scan.schema.StoredField;
import io.driftscope.table.OpenTable;
import io.driftscope.task.UserException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.MappingUtil;
import org.jspecify.annotations.Nullable;

/** Applies a table's name mapping to the layouts of its files. Any thread may use it. */
final class MappedLayouts {
    private final OpenTable table;
    private final Map<StoredField, StoredField> mapped = new ConcurrentHashMap<>();

    MappedLayouts(OpenTable table) {
        this.table = table;
    }

    StoredField of(StoredField root, ContentFile<?> file) {
        if (file.content() == FileContent.POSITION_DELETES) {
            return root.withMapping(
                    MappingUtil.create(DeleteSchemaUtil.pathPosSchema()).asMappedFields());
        }
        // Files of one layout then share one object, which keeps a large table's footers small.
        return mapped.computeIfAbsent(root, layout -> layout.withMapping(nameMapping()));
    }

    private @Nullable MappedFields nameMapping() {
        String json = table.metadata().properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        try {
            return json == null ? null : FittedMapping.of(json, table.metadata().schemas());
        } catch (RuntimeException failure) {
            throw UserException.wrap(
                    "Cannot read the table's property " + TableProperties.DEFAULT_NAME_MAPPING, "", failure);
        }
    }
}
