package io.driftscope.findings.read;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Pieces of SQL over the columns' slots. */
public final class Slots {
    private Slots() {}

    /** Each slot, after a comma. */
    public static String trailing(Collection<TableColumn> columns) {
        return columns.stream().map(column -> ", " + column.slot()).collect(joining());
    }

    public static List<String> of(Collection<TableColumn> columns) {
        return columns.stream().map(TableColumn::slot).toList();
    }

    /** Equal for rows that are equal in these values. */
    public static String hash(List<String> values) {
        return "hash(" + (values.isEmpty() ? "0" : String.join(", ", values)) + ")";
    }

    public static String hashOf(Collection<TableColumn> columns) {
        return hash(of(columns));
    }

    /** A number as a DOUBLE, or NULL where it is not finite. */
    public static String finite(String number) {
        return "CASE WHEN isfinite(CAST(" + number + " AS DOUBLE)) THEN CAST(" + number + " AS DOUBLE) END";
    }

    /** Two SELECT items that turn each row into one row for each value: {@code _item}, from 0, and {@code _value}. */
    public static String unpivot(List<String> values) {
        return "unnest(range(" + values.size() + ")) AS _item, unnest([" + String.join(", ", values) + "]) AS _value";
    }

    /** Under GROUPING SETS of one column each, the number that stands for the column of a row. */
    public static String groupedColumn(Map<Integer, String> slots) {
        return slots.entrySet().stream()
                .map(slot -> " WHEN grouping(" + slot.getValue() + ") = 0 THEN " + slot.getKey())
                .collect(joining("", "CASE", " END"));
    }

    /** Under the same, that column's value as text. */
    public static String groupedValue(Collection<String> slots) {
        return slots.stream().map(slot -> Sql.cast(slot, "VARCHAR")).collect(joining(", ", "coalesce(", ")"));
    }

    public static List<TableColumn> except(Collection<TableColumn> columns, Collection<TableColumn> others) {
        Set<TableColumn> unwanted = new HashSet<>(others);
        return columns.stream().filter(column -> !unwanted.contains(column)).toList();
    }

    public static List<TableColumn> union(Collection<TableColumn> some, Collection<TableColumn> others) {
        return Stream.concat(some.stream(), others.stream()).distinct().toList();
    }
}
