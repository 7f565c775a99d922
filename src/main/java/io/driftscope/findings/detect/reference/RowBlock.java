package io.driftscope.findings.detect.reference;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.profile.Placeholders;
import io.driftscope.findings.read.Slots;
import java.util.List;
import java.util.Map;

/**
 * Some rows that belong together, summed up for one column. It holds no text, so it can be cached.
 *
 * @param number the index of the load that added them, or their position among the table's blocks
 * @param column its position in the table
 * @param nulls the share of the rows that have no value
 * @param level the median size of a measure's values other than zero, or 0 if there are too few
 * @param largest the size of its largest value
 */
record RowBlock(
        int number,
        int column,
        long rows,
        double nulls,
        double placeholders,
        double level,
        double largest,
        double mean) {
    private static final int MIN_VALUES_OF_A_LEVEL = 3;

    /** @param rows SQL for rows with a {@code _block} besides the slots */
    static RowBlock[] of(TableHistory history, List<TableColumn> columns, String rows) {
        String cells = columns.stream()
                .map(column -> "{'_column': " + column.position() + ", '_null': " + column.slot()
                        + " IS NULL, '_placeholder': coalesce("
                        + Placeholders.test(column, column.slot()) + ", false), '_value': "
                        + (history.shape().measures().contains(column)
                                ? Slots.finite(column.slot())
                                : "CAST(NULL AS DOUBLE)")
                        + "}")
                .collect(joining(", "));
        return history.workspace()
                .query(
                        Sql.fill(
                                """
                                SELECT _block, _column, count(*), avg(CAST(_null AS INTEGER)), avg(CAST(_placeholder AS INTEGER)),
                                  CASE WHEN count(nullif(_value, 0)) >= ${values} THEN median(abs(nullif(_value, 0))) ELSE 0 END,
                                  coalesce(max(abs(_value)), 0), coalesce(avg(_value), 0)
                                FROM (SELECT _block, unnest([${cells}], recursive := true) FROM (${rows})) GROUP BY 1, 2 ORDER BY 1, 2""",
                                Map.of(
                                        "values",
                                        Integer.toString(MIN_VALUES_OF_A_LEVEL),
                                        "cells",
                                        cells,
                                        "rows",
                                        rows)),
                        row -> new RowBlock(
                                row.getInt(1),
                                row.getInt(2),
                                row.getLong(3),
                                row.getDouble(4),
                                row.getDouble(5),
                                row.getDouble(6),
                                row.getDouble(7),
                                row.getDouble(8)))
                .toArray(RowBlock[]::new);
    }
}
