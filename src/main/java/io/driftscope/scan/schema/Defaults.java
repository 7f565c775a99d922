package io.driftscope.scan.schema;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.duckdb.Sql;
import io.driftscope.table.OpenTable;
import java.util.Map;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.types.Types.NestedField;

/** Initial defaults as SQL: what a field reads as in a file that lacks it. A write default is never read. */
final class Defaults {
    private final Map<Integer, JsonNode> nestedDefaults;

    Defaults(OpenTable table) {
        this.nestedDefaults = table.nestedDefaults();
    }

    boolean has(NestedField nested) {
        return nestedDefaults.containsKey(nested.fieldId());
    }

    String of(NestedField field, Shape shape) {
        if (field.type().isNestedType()) {
            JsonNode value = nestedDefaults.get(field.fieldId());
            return value == null ? "NULL" : literal(shape, value);
        }
        return IcebergValues.literal(field.type(), field.initialDefault());
    }

    private static String literal(Shape shape, JsonNode value) {
        if (value.isNull()) {
            return "NULL";
        } else if (shape instanceof Shape.Converted converted) {
            return converted.convert(literal(converted.stored(), value));
        } else if (shape instanceof Shape.Scalar scalar) {
            return IcebergValues.literal(scalar.type(), SingleValueParser.fromJson(scalar.type(), value));
        } else if (shape instanceof Shape.ListOf list) {
            return literals(list.element(), value);
        } else if (shape instanceof Shape.MapOf map) {
            return "map(" + literals(map.key(), value.path("keys")) + ", " + literals(map.value(), value.path("values"))
                    + ")";
        }
        return ((Shape.Struct) shape)
                .fields().stream()
                        .map(field -> {
                            JsonNode own = value.get(Integer.toString(field.id()));
                            return Sql.identifier(field.name()) + " := "
                                    + (own == null ? field.typedFallback() : literal(field.shape(), own));
                        })
                        .collect(joining(", ", "struct_pack(", ")"));
    }

    private static String literals(Shape shape, JsonNode values) {
        return values.valueStream().map(value -> literal(shape, value)).collect(joining(", ", "[", "]"));
    }
}
