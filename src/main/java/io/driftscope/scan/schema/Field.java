package io.driftscope.scan.schema;

import io.driftscope.duckdb.Sql;

/**
 * A value to read from data files, by field id at every depth.
 *
 * @param name its name within a struct, as the question sees it
 * @param id the Iceberg field id, or {@link #ABSENT}
 * @param fallback SQL for its value in a file that lacks it
 */
public record Field(String name, int id, Shape shape, String fallback) {
    /** The id of a field that this version does not have, whatever its files still hold. */
    public static final int ABSENT = -1;

    public static Field withoutDefault(String name, int id, Shape shape) {
        return new Field(name, id, shape, "NULL");
    }

    public String typedFallback() {
        if (shape instanceof Shape.Converted converted) {
            return converted.convert(Sql.cast(fallback, converted.stored().sqlType()));
        }
        return shape instanceof Shape.AsStored ? fallback : Sql.cast(fallback, shape.sqlType());
    }
}
