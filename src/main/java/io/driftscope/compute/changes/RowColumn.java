package io.driftscope.compute.changes;

import io.driftscope.duckdb.SqlType;
import io.driftscope.scan.schema.RowColumns;

/**
 * A top-level column of the rows that are compared.
 *
 * @param type holds the values of both sides
 */
public record RowColumn(int position, RowColumns.Bound bound, SqlType type) {
    /** The prefixes of a column's name in our queries: in a plain row, and on either side of a change. */
    public static final String ROW = "_r";

    public static final String BEFORE = "_a";
    public static final String AFTER = "_b";

    /** Whether it belongs to a lookup, and so has no field in the table. */
    public boolean isLookedUp() {
        return bound.field().fieldId() < 0;
    }

    public String name() {
        return bound.field().name();
    }

    public String in(String prefix) {
        return prefix + position;
    }
}
