package io.driftscope.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/**
 * A table's metadata as it stood when it was loaded, and the way to its files.
 *
 * @param source the folder or metadata file that opens this table again
 * @param rivalMetadataFile another file that could be the table's current metadata
 * @param nestedDefaults the initial defaults of struct, list and map fields, by field id
 */
public record OpenTable(
        String name,
        Path source,
        Path metadataFile,
        Optional<String> rivalMetadataFile,
        TableMetadata metadata,
        Map<Integer, JsonNode> nestedDefaults,
        PathMapping paths) {

    public FileIO io() {
        return new ReadOnlyFileIO(paths);
    }

    /** Every schema that the table still records, the current one first and then from new to old. */
    public List<Schema> schemasNewestFirst() {
        return metadata.schemas().stream()
                .sorted(Comparator.comparing((Schema schema) -> schema.schemaId() == metadata.currentSchemaId())
                        .thenComparingInt(Schema::schemaId)
                        .reversed())
                .toList();
    }

    public Version at(Snapshot snapshot) {
        return new Version(this, Optional.of(snapshot));
    }

    public Version empty() {
        return new Version(this, Optional.empty());
    }
}
