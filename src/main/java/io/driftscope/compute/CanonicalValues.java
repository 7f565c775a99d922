package io.driftscope.compute;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.scan.schema.Shape;
import java.util.function.Predicate;

/** Spells a value so that equal values are equal to DuckDB too, which minds the order of a map's entries. */
public final class CanonicalValues {
    private CanonicalValues() {}

    public static String of(String value, Shape shape) {
        return rebuilt(value, shape, 0, Shape.MapOf.class::isInstance);
    }

    /** With the numbers and times that stand in as text back in their own types, for computing with. */
    public static String restored(String value, Shape shape) {
        return rebuilt(
                value,
                shape,
                0,
                part -> part instanceof Shape.Converted converted
                        && converted.common().standsInAsText());
    }

    /** Only the parts that hold a wanted one are taken apart and put together again. */
    private static String rebuilt(String value, Shape shape, int depth, Predicate<Shape> wanted) {
        if (!shape.contains(wanted)) {
            return value;
        }
        String item = "_item" + depth;
        if (shape instanceof Shape.Converted converted) {
            return converted
                    .common()
                    .restore(value, new SqlType(converted.stored().sqlType()));
        }
        if (shape instanceof Shape.ListOf list) {
            return "list_transform(" + value + ", lambda " + item + ": "
                    + rebuilt(item, list.element(), depth + 1, wanted) + ")";
        }
        if (shape instanceof Shape.MapOf map) {
            return "map_from_entries(list_sort(list_transform(map_entries(" + value + "), lambda " + item
                    + ": struct_pack(key := " + rebuilt(field(item, "key"), map.key(), depth + 1, wanted)
                    + ", value := "
                    + rebuilt(field(item, "value"), map.value(), depth + 1, wanted) + "))))";
        }
        return ((Shape.Struct) shape)
                .fields().stream()
                        .map(field -> Sql.identifier(field.name()) + " := "
                                + rebuilt(field(value, field.name()), field.shape(), depth, wanted))
                        .collect(joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(", ") END"));
    }

    public static String field(String struct, String name) {
        return "struct_extract(" + struct + ", " + Sql.string(name) + ")";
    }
}
