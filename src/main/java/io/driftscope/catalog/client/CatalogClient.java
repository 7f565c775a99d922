package io.driftscope.catalog.client;

import io.driftscope.catalog.TableSource;
import io.driftscope.catalog.TableSource.Entry;
import java.io.Closeable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.StorageCredential;
import org.jspecify.annotations.Nullable;

/** A connection to one kind of catalog. It has no way to change anything. */
public interface CatalogClient extends Closeable {
    /**
     * What a catalog says of a table.
     *
     * @param metadata absent if the catalog only points at the file
     * @param grant present if the catalog also says how to read the table's files
     */
    record Pointer(String metadataLocation, Optional<TableMetadata> metadata, Optional<Grant> grant) {
        static Pointer to(String metadataLocation) {
            return new Pointer(metadataLocation, Optional.empty(), Optional.empty());
        }
    }

    /** A table's own properties and credentials for its store. */
    record Grant(Map<String, String> properties, List<StorageCredential> credentials) {}

    List<Entry> list(List<String> namespace) throws Exception;

    /** Empty if there is no Iceberg table of that name. */
    Optional<Pointer> find(List<String> namespace, String table) throws Exception;

    /** The kind of an entry, from the markers that Hive and Glue put on it. */
    static TableSource.Kind kindOf(@Nullable String tableType, @Nullable Map<String, String> parameters) {
        Map<String, String> known = parameters == null ? Map.of() : parameters;
        if (String.valueOf(tableType).endsWith("_VIEW") || "iceberg-view".equalsIgnoreCase(known.get("table_type"))) {
            return TableSource.Kind.VIEW;
        }
        return "iceberg".equalsIgnoreCase(known.get("table_type")) && known.containsKey("metadata_location")
                ? TableSource.Kind.TABLE
                : TableSource.Kind.NOT_ICEBERG;
    }
}
