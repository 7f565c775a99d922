package io.driftscope.compute.metric;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import java.util.List;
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
        return key == null ? sql + " IS NULL" : compared() + " = " + literal(key);
    }

    /** A filter that keeps the rows of any of these groups. */
    public String conditionOnAny(List<String> keys) {
        return keys.stream().map(this::literal).distinct().collect(joining(", ", compared() + " IN (", ")"));
    }

    private String compared() {
        return type.isExactNumber()
                        || type.isBoolean()
                        || type.isText()
                        || type.isDate()
                        || type.isFloating()
                        || type.isTimestamp()
                ? sql
                : Sql.cast(sql, "VARCHAR");
    }

    private String literal(String key) {
        if (type.isExactNumber() || type.isBoolean()) {
            return key;
        } else if (type.isDate()) {
            return "DATE " + Sql.string(key);
        }
        return type.isFloating() || type.isTimestamp() ? Sql.cast(Sql.string(key), type.name()) : Sql.string(key);
    }
}
