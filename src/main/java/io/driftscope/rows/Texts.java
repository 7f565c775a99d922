package io.driftscope.rows;

import io.driftscope.duckdb.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values as text, so that no digit is lost on their way out of DuckDB. */
public final class Texts {
    private Texts() {}

    public static String of(String value) {
        return Sql.cast(value, "VARCHAR");
    }

    /** This many columns of the current row, from a one-based position. */
    public static List<@Nullable String> read(ResultSet row, int first, int count) throws SQLException {
        List<@Nullable String> values = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            values.add(row.getString(first + index));
        }
        return Collections.unmodifiableList(values);
    }
}
