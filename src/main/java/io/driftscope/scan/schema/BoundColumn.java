package io.driftscope.scan.schema;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.scan.Relation;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How one side reads a column of the question. Two sides that read all columns alike can share files.
 *
 * @param parents the structs that lead to a nested field, outermost first
 */
public record BoundColumn(List<Parent> parents, Field field) {
    /** A struct. If it defaults to present, a file that lacks it reads it as its fields' defaults, and not as NULL. */
    public record Parent(int id, boolean defaultsToPresent) {}

    /** The name of the column at this position in a {@link Relation}. */
    public static String slot(int position) {
        return "_c" + position;
    }

    /** A query with these columns and no rows. */
    public static String noRows(List<BoundColumn> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i ->
                        ", " + Sql.cast("NULL", columns.get(i).field().shape().sqlType()) + " AS " + slot(i))
                .collect(joining("", "SELECT 0 AS " + Relation.SLICE, " WHERE false"));
    }

    public int topLevelId() {
        return parents.isEmpty() ? field.id() : parents.get(0).id();
    }
}
