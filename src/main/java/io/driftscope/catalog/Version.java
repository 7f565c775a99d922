package io.driftscope.catalog;

import java.time.Instant;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** A set of rows: a table at a snapshot, or before any row if there is none. */
public record Version(OpenTable table, Optional<Snapshot> snapshot) {
    public static final String EMPTY = "empty";

    /** The schema that was current when the snapshot was made. Old metadata does not record it. */
    public Schema schema() {
        return snapshot.map(Snapshot::schemaId)
                .map(table.metadata().schemasById()::get)
                .orElseGet(table.metadata()::schema);
    }

    public Optional<Instant> committed() {
        return snapshot.map(found -> Instant.ofEpochMilli(found.timestampMillis()));
    }

    public boolean sharesTableWith(Version other) {
        return table.metadataLocation().equals(other.table.metadataLocation());
    }

    /** The snapshot's id, or {@value #EMPTY}: a reference that names this version. */
    public String id() {
        return snapshot.map(found -> Long.toString(found.snapshotId())).orElse(EMPTY);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Version that && id().equals(that.id()) && sharesTableWith(that);
    }

    @Override
    public int hashCode() {
        return id().hashCode();
    }

    @Override
    public String toString() {
        return table.name() + "@" + id();
    }
}
