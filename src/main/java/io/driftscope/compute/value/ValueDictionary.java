package io.driftscope.compute.value;

import io.driftscope.compute.partial.ReuseLimits;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.Map;

/**
 * Numbers the values of a set, so that the groups that share them hold bitmaps and not copies. Ten countries with two million
 * text ids then take a tenth of the rows.
 *
 * @param table has {@code _listed} and {@code _id}
 */
record ValueDictionary(String table) {
    /** A value has a row in the total, and one in each of its groups. With fewer groups, a dictionary saves little. */
    private static final int MIN_ROWS_PER_LISTED_VALUE = 3;

    /** For a table of values with its totals. One that fits on disk stays as it is, since a dictionary is not stored. */
    static boolean pays(ValueColumns columns, String values, ReuseLimits limits, Database database, Progress progress) {
        if (columns.kind() != ValueColumns.Kind.SET) {
            return false;
        }
        String count = "SELECT count(*) FROM " + values;
        long rows = database.number(count, progress);
        return rows > limits.maxStoredRows()
                && rows >= MIN_ROWS_PER_LISTED_VALUE * database.number(count + " WHERE _total = 1", progress);
    }

    /** Creates the dictionary from a table of values with its totals, and then the table of their bitmaps. */
    void encode(String values, List<String> keys, String bitmapTable, Database database, Progress progress) {
        database.execute(
                "CREATE TABLE " + table + " AS SELECT _value AS _listed, row_number() OVER () AS _id FROM " + values
                        + " WHERE _total = 1 AND _value IS NOT NULL",
                progress);
        database.execute("CREATE TABLE " + bitmapTable + " AS " + bitmaps(keys, "FROM " + values), progress);
    }

    /**
     * The bitmaps of rows that have {@code _total}, the keys and {@code _value}. A value that the dictionary lacks has a row to
     * itself, in {@code _unlisted}, which matches no row of a base.
     */
    String bitmaps(List<String> keys, String rows) {
        return Sql.fill("""
                WITH numbered AS (
                    SELECT _total${keys}, _value AS _found, _id
                    FROM (${rows}) LEFT JOIN ${dictionary} ON _value = _listed
                )
                SELECT _total${keys}, _id >> 6 AS _value, CASE WHEN _id IS NULL THEN _found END AS _unlisted,
                    bit_or(CAST(_found IS NOT NULL AS UBIGINT) << CAST(coalesce(_id, 0) & 63 AS UBIGINT)) AS _weight
                FROM numbered
                GROUP BY ALL""", Map.of("keys", Sql.afterCommas(keys), "rows", rows, "dictionary", table));
    }
}
