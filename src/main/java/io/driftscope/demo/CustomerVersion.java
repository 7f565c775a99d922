package io.driftscope.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.demo.write.TableDefinition;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A row of a history of the customers. */
record CustomerVersion(Customer customer, @Nullable Instant until) {
    static final TableDefinition<CustomerVersion> SNAPSHOT = new TableDefinition<>(
            "snapshots",
            "customers_snapshot",
            2,
            unpartitioned(Stream.concat(
                    Customer.SCHEMA.columns().stream(),
                    Stream.of(
                            Types.NestedField.optional(7, "dbt_scd_id", Types.StringType.get()),
                            time(8, "dbt_updated_at"),
                            time(9, "dbt_valid_from"),
                            time(10, "dbt_valid_to")))),
            version -> Stream.concat(
                            version.customer.values().stream(),
                            Stream.of(version.id(), version.start(), version.start(), version.end()))
                    .toList());

    /** The hand-made table that the snapshot is to replace. */
    static final TableDefinition<CustomerVersion> LEGACY = new TableDefinition<>(
            "snapshots",
            "customers_history_legacy",
            2,
            unpartitioned(Stream.concat(
                    Customer.SCHEMA.columns().stream().limit(4),
                    Stream.of(time(7, "valid_from"), time(8, "valid_to")))),
            version -> Stream.concat(
                            version.customer.values().stream().limit(4), Stream.of(version.start(), version.end()))
                    .toList());

    private static PartitionSpec unpartitioned(Stream<Types.NestedField> columns) {
        return PartitionSpec.builderFor(new Schema(columns.toList())).build();
    }

    private static Types.NestedField time(int id, String name) {
        return Types.NestedField.optional(id, name, Types.TimestampType.withZone());
    }

    private String id() {
        return UUID.nameUUIDFromBytes((customer.id() + "|" + customer.updated()).getBytes(UTF_8))
                .toString()
                .replace("-", "");
    }

    private OffsetDateTime start() {
        return customer.updated().atOffset(ZoneOffset.UTC);
    }

    private @Nullable OffsetDateTime end() {
        return until == null ? null : until.atOffset(ZoneOffset.UTC);
    }
}
