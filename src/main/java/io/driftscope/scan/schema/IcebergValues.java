package io.driftscope.scan.schema;

import io.driftscope.duckdb.Sql;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Iceberg's primitive types and internal values, in DuckDB's SQL. */
public final class IcebergValues {
    private static final long NANOS_PER_SECOND = 1_000_000_000L;

    private IcebergValues() {}

    static String sqlType(Type type) {
        return switch (type.typeId()) {
            case BOOLEAN -> "BOOLEAN";
            case INTEGER, UNKNOWN -> "INTEGER";
            case LONG -> "BIGINT";
            case FLOAT -> "FLOAT";
            case DOUBLE -> "DOUBLE";
            case DECIMAL ->
                "DECIMAL(" + ((Types.DecimalType) type).precision() + ", " + ((Types.DecimalType) type).scale() + ")";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case TIMESTAMP -> isInstant(type) ? "TIMESTAMPTZ" : "TIMESTAMP";
            case TIMESTAMP_NANO -> isInstant(type) ? "TIMESTAMPTZ_NS" : "TIMESTAMP_NS";
            case STRING -> "VARCHAR";
            case UUID -> "UUID";
            case FIXED, BINARY, GEOMETRY, GEOGRAPHY -> "BLOB";
            case VARIANT -> "VARIANT";
            case STRUCT, LIST, MAP -> throw new IllegalArgumentException("Not a scalar type: " + type);
        };
    }

    public static boolean isInstant(Type type) {
        return (type instanceof Types.TimestampType micros && micros.shouldAdjustToUTC())
                || (type instanceof Types.TimestampNanoType nanos && nanos.shouldAdjustToUTC());
    }

    /** A partition value or a default: dates are days, times are microseconds, and so on. */
    public static String literal(Type type, @Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        return switch (type.typeId()) {
            case BOOLEAN, INTEGER, LONG, FLOAT, DOUBLE, UUID -> parsed(value.toString(), type);
            case STRING -> Sql.string(value.toString());
            case DECIMAL -> parsed(((BigDecimal) value).toPlainString(), type);
            case DATE -> "(DATE '1970-01-01' + " + Sql.cast(value.toString(), "INTEGER") + ")";
            case TIME ->
                parsed(
                        LocalTime.ofNanoOfDay(((Number) value).longValue() * 1000)
                                .toString(),
                        type);
            case TIMESTAMP ->
                (isInstant(type) ? "make_timestamptz(" : "make_timestamp(") + Sql.cast(value.toString(), "BIGINT")
                        + ")";
            case TIMESTAMP_NANO -> {
                long nanos = ((Number) value).longValue();
                String utc = Instant.ofEpochSecond(
                                Math.floorDiv(nanos, NANOS_PER_SECOND), Math.floorMod(nanos, NANOS_PER_SECOND))
                        .toString();
                yield parsed(utc.replace("Z", isInstant(type) ? "+00" : ""), type);
            }
            case FIXED, BINARY, GEOMETRY, GEOGRAPHY ->
                "unhex('"
                        + HexFormat.of()
                                .formatHex(
                                        value instanceof byte[] bytes
                                                ? bytes
                                                : ByteBuffers.toByteArray((ByteBuffer) value))
                        + "')";
            case UNKNOWN, VARIANT -> "NULL";
            case STRUCT, LIST, MAP -> throw new IllegalArgumentException("Not a scalar type: " + type);
        };
    }

    private static String parsed(String text, Type type) {
        return Sql.cast(Sql.string(text), sqlType(type));
    }

    /** The wider of two types of one field, if one is a promotion of the other. */
    static Optional<Type> wider(Type first, Type second) {
        return promotes(first, second)
                ? Optional.of(second)
                : promotes(second, first) ? Optional.of(first) : Optional.empty();
    }

    /** Whether schema evolution can give one field both types. The fields inside nested types are not looked at. */
    public static boolean isOneField(Type first, Type second) {
        return (first.isNestedType() && first.typeId() == second.typeId())
                || wider(first, second).isPresent();
    }

    public static boolean promotes(Type from, Type to) {
        if (from.equals(to) || from.typeId() == Type.TypeID.UNKNOWN) {
            return true;
        }
        if (from.typeId() == Type.TypeID.DATE) {
            return to.equals(Types.TimestampType.withoutZone()) || to.equals(Types.TimestampNanoType.withoutZone());
        }
        return from.isPrimitiveType()
                && to.isPrimitiveType()
                && TypeUtil.isPromotionAllowed(from, to.asPrimitiveType());
    }
}
