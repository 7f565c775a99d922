package io.driftscope.diff;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.scan.Shape;

/** Spells a value so that equal values are equal to DuckDB too, which minds the order of a map's entries. */
final class Canonical {
    private Canonical() {}

    static String of(String value, Shape shape) {
        return of(value, shape, 0);
    }

    private static String of(String value, Shape shape, int depth) {
        if (!holdsMap(shape)) {
            return value;
        }
        String item = "_item" + depth;
        if (shape instanceof Shape.ListOf list) {
            return "list_transform(" + value + ", lambda " + item + ": " + of(item, list.element(), depth + 1) + ")";
        }
        if (shape instanceof Shape.MapOf map) {
            return "map_from_entries(list_sort(list_transform(map_entries(" + value + "), lambda " + item
                    + ": struct_pack(key := " + of(field(item, "key"), map.key(), depth + 1) + ", value := "
                    + of(field(item, "value"), map.value(), depth + 1) + "))))";
        }
        return ((Shape.Struct) shape)
                .fields().stream()
                        .map(field -> Sql.identifier(field.name()) + " := "
                                + of(field(value, field.name()), field.shape(), depth))
                        .collect(joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(", ") END"));
    }

    static String field(String struct, String name) {
        return "struct_extract(" + struct + ", " + Sql.string(name) + ")";
    }

    private static boolean holdsMap(Shape shape) {
        return shape instanceof Shape.MapOf
                || (shape instanceof Shape.ListOf list && holdsMap(list.element()))
                || (shape instanceof Shape.Struct struct
                        && struct.fields().stream().anyMatch(field -> holdsMap(field.shape())));
    }
}
