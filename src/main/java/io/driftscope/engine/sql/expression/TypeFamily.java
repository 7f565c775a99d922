package io.driftscope.engine.sql.expression;

import io.driftscope.duckdb.SqlType;
import java.util.UUID;

/** The types that engines treat alike. */
public enum TypeFamily {
    INTEGER,
    DECIMAL,
    FLOAT,
    DOUBLE,
    TEXT,
    BOOLEAN,
    DATE,
    TIME,
    /** A wall-clock time, without a zone. */
    TIMESTAMP,
    /** A timestamp with a time zone. */
    INSTANT,
    INTERVAL,
    UUID,
    BINARY,
    NULL,
    /** Lists, maps, structs and variants. */
    OTHER;

    public static TypeFamily of(SqlType type) {
        if (type.isExactNumber()) {
            return type.name().startsWith("DECIMAL") ? DECIMAL : INTEGER;
        }
        if (type.isTimestamp()) {
            return type.name().contains("TZ") || type.name().contains("WITH TIME ZONE") ? INSTANT : TIMESTAMP;
        }
        return switch (type.name()) {
            case "FLOAT" -> FLOAT;
            case "DOUBLE" -> DOUBLE;
            case "VARCHAR" -> TEXT;
            case "BOOLEAN" -> BOOLEAN;
            case "DATE" -> DATE;
            case "TIME" -> TIME;
            case "INTERVAL" -> INTERVAL;
            case "UUID" -> UUID;
            case "BLOB" -> BINARY;
            case "\"NULL\"", "NULL" -> NULL;
            default -> OTHER;
        };
    }

    /** The digits after the point of an exact number. */
    public static int scale(SqlType type) {
        return of(type) == DECIMAL ? Integer.parseInt(type.name().replaceAll(".*,\\s*|\\)", "")) : 0;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public boolean isExact() {
        return this == INTEGER || this == DECIMAL;
    }

    public boolean isNumber() {
        return isExact() || isFloating();
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP || this == INSTANT;
    }
}
