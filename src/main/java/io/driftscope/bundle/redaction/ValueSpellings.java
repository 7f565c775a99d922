package io.driftscope.bundle.redaction;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.scan.schema.Shape;
import java.util.stream.Stream;

/** SQL for a list of the ways in which people write a value, or each value that is nested in it. */
final class ValueSpellings {
    private static final String NONE = "CAST([] AS VARCHAR[])";
    private static final String JSON_LEAVES = Sql.string("\"(?:[^\"\\\\]|\\\\.)*\"|[0-9][0-9.]*");

    private ValueSpellings() {}

    static String ofAll(Stream<String> lists) {
        return lists.collect(joining(", ", "flatten([", "])"));
    }

    static String of(String value, Shape shape) {
        if (shape instanceof Shape.Struct struct) {
            return ofAll(Stream.concat(
                    Stream.of(NONE),
                    struct.fields().stream()
                            .map(field -> of(
                                    "struct_extract(" + value + ", " + Sql.string(field.name()) + ")",
                                    field.shape()))));
        } else if (shape instanceof Shape.ListOf list) {
            return ofEach(value, list.element());
        } else if (shape instanceof Shape.MapOf map) {
            return ofAll(Stream.of(
                    ofEach("map_keys(" + value + ")", map.key()), ofEach("map_values(" + value + ")", map.value())));
        }
        String text = Sql.cast(value, "VARCHAR");
        return switch (((Shape.Scalar) shape).type().typeId()) {
            case BOOLEAN -> NONE;
            // 4200.0 is also 4200 and 4200.00.
            case FLOAT, DOUBLE, DECIMAL ->
                "[" + text + ", regexp_replace(" + text + ", '(\\.\\d*?)0+$', '\\1'), regexp_replace(" + text
                        + ", '(\\.\\d\\d?)0*$', '\\1'), regexp_replace(" + text + ", '(\\.\\d)$', '\\10')]";
            case TIMESTAMP, TIMESTAMP_NANO ->
                "[" + text + ", left(" + text + ", 19), left(" + text + ", 16), replace(left(" + text
                        + ", 19), ' ', 'T'), replace(left(" + text + ", 19), ' ', 'T') || 'Z']";
            case BINARY, FIXED -> "[" + text + ", hex(" + value + "), base64(" + value + ")]";
            case VARIANT -> jsonLeaves(Sql.cast(Sql.cast(value, "JSON"), "VARCHAR"));
            case STRING ->
                "CASE WHEN left(" + text + ", 1) IN ('{', '[') THEN list_append(" + jsonLeaves(text) + ", " + text
                        + ") ELSE [" + text + "] END";
            default -> "[" + text + "]";
        };
    }

    private static String ofEach(String list, Shape element) {
        return "flatten(list_transform(" + list + ", lambda _item: " + of("_item", element) + "))";
    }

    private static String jsonLeaves(String json) {
        return "regexp_extract_all(" + json + ", " + JSON_LEAVES + ")";
    }
}
