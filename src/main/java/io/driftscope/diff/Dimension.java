package io.driftscope.diff;

import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A dimension of a result.
 *
 * @param text as the question has it
 * @param sql the same as SQL, for building on
 */
public record Dimension(String label, String text, String sql, SqlType type) {
    /** A filter that keeps the rows of one group. */
    public String condition(@Nullable String key) {
        if (key == null) {
            return sql + " IS NULL";
        } else if (type.isExactNumber() || type.isBoolean()) {
            return sql + " = " + key;
        } else if (type.isText()) {
            return sql + " = " + Sql.string(key);
        } else if (type.isDate()) {
            return sql + " = DATE " + Sql.string(key);
        } else if (type.isFloating() || type.isTimestamp()) {
            return sql + " = " + Sql.cast(Sql.string(key), type.name());
        }
        return Sql.cast(sql, "VARCHAR") + " = " + Sql.string(key);
    }
}
