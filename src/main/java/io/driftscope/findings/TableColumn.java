package io.driftscope.findings;

import io.driftscope.compute.metric.Change;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;

/**
 * A column of B. Each field of a struct is a column of its own.
 *
 * @param name with dots between the parts of a struct field's name
 * @param sql the name as a question spells it
 */
public record TableColumn(int position, String name, String sql, Kind kind, SqlType type) {
    /** What can be done with a column's values. */
    public enum Kind {
        TEXT,
        BOOLEAN,
        WHOLE,
        FRACTIONAL,
        DATE,
        TIMESTAMP,
        /** Lists, maps, bytes and times of day, which are only compared. */
        OTHER
    }

    /** Its name in our own queries. */
    public String slot() {
        return "c" + position;
    }

    public boolean isNumber() {
        return kind == Kind.WHOLE || kind == Kind.FRACTIONAL;
    }

    public boolean isTime() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    /** SQL for a value of this column, from DuckDB's text of it. */
    public String literal(String value) {
        if (kind == Kind.BOOLEAN || (isNumber() && Change.number(value).isPresent())) {
            return value;
        }
        return kind == Kind.TEXT ? Sql.string(value) : Sql.cast(Sql.string(value), type.name());
    }
}
