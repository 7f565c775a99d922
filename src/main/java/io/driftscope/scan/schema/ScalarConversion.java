package io.driftscope.scan.schema;

import io.driftscope.duckdb.Sql;
import io.driftscope.scan.schema.StoredField.Kind;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** SQL that turns a stored value into its Iceberg type, exactly and whatever the session's time zone. */
public final class ScalarConversion {
    private ScalarConversion() {}

    /** Empty where the stored type is not one that the Iceberg type can have been written as. */
    public static Optional<String> of(String sql, StoredField stored, Type type) {
        Kind kind = stored.kind();
        if (kind == Kind.ALWAYS_NULL) {
            return Optional.of(Sql.cast("NULL", IcebergValues.sqlType(type)));
        }
        String converted = switch (type.typeId()) {
            case BOOLEAN -> kind == Kind.BOOLEAN ? sql : null;
            case INTEGER, LONG -> kind == Kind.INTEGER ? sql : null;
            case FLOAT, DOUBLE -> kind == Kind.FLOATING ? sql : null;
            case DECIMAL -> kind == Kind.DECIMAL ? sql : null;
            case DATE -> kind == Kind.DATE ? sql : null;
            case TIME -> kind == Kind.TIME ? sql : null;
            case TIMESTAMP -> micros(sql, kind, IcebergValues.isInstant(type));
            case TIMESTAMP_NANO -> nanos(sql, kind, IcebergValues.isInstant(type));
            // Impala and old Hive leave strings unmarked.
            case STRING -> kind == Kind.BYTES ? "decode(" + sql + ")" : kind == Kind.TEXT ? sql : null;
            case UUID -> kind == Kind.UUID || kind == Kind.BYTES || kind == Kind.TEXT ? sql : null;
            case FIXED, BINARY, GEOMETRY, GEOGRAPHY -> bytes(sql, kind);
            case VARIANT -> variant(sql, stored);
            case UNKNOWN -> "NULL";
            case STRUCT, LIST, MAP -> null;
        };
        return Optional.ofNullable(converted).map(value -> Sql.cast(value, IcebergValues.sqlType(type)));
    }

    /** A plain cast between the two kinds of timestamp would shift by the session's zone; a count of ticks does not. */
    private static @Nullable String micros(String sql, Kind kind, boolean instant) {
        if (kind == (instant ? Kind.INSTANT : Kind.TIMESTAMP)) {
            return sql;
        }
        String make = instant ? "make_timestamptz(" : "make_timestamp(";
        return switch (kind) {
            case DATE, TIMESTAMP, TIMESTAMP_NANOS, INSTANT -> make + "epoch_us(" + sql + "))";
            case INSTANT_NANOS -> make + "epoch_us(make_timestamp_ns(epoch_ns(" + sql + "))))";
            default -> null;
        };
    }

    private static @Nullable String nanos(String sql, Kind kind, boolean instant) {
        if (kind == (instant ? Kind.INSTANT_NANOS : Kind.TIMESTAMP_NANOS)) {
            return sql;
        }
        String utc = "make_timestamp_ns(epoch_ns(" + sql + "))";
        return switch (kind) {
            case DATE, TIMESTAMP, TIMESTAMP_NANOS, INSTANT, INSTANT_NANOS ->
                instant ? "(" + Sql.cast(utc, "VARCHAR") + " || '+00')" : utc;
            default -> null;
        };
    }

    private static @Nullable String bytes(String sql, Kind kind) {
        return switch (kind) {
            case BYTES, UUID -> sql;
            case TEXT -> "encode(" + Sql.cast(sql, "VARCHAR") + ")";
            case GEOMETRY -> "st_aswkb(" + sql + ")";
            default -> null;
        };
    }

    /** Some writers omit a variant's logical type, and DuckDB then sees its two byte strings. */
    private static @Nullable String variant(String sql, StoredField stored) {
        if (stored.kind() == Kind.VARIANT) {
            return sql;
        }
        Set<String> parts = stored.children().stream().map(StoredField::name).collect(Collectors.toSet());
        return parts.equals(Set.of("metadata", "value"))
                ? "variant_bytes_to_variant(struct_extract(" + sql + ", 'metadata') || struct_extract(" + sql
                        + ", 'value'))"
                : null;
    }
}
