package io.driftscope.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Values in the order of a table's columns. Text and numbers are converted to the column's type. */
public final class Row {
    private final List<@Nullable Object> values;

    private Row(List<@Nullable Object> values) {
        this.values = values;
    }

    /** Missing values at the end are NULL. A struct is a nested row. */
    public static Row row(@Nullable Object... values) {
        return new Row(Arrays.asList(values));
    }

    /** The record's values. */
    public static Row of(Record record) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int position = 0; position < record.size(); position++) {
            values.add(record.get(position));
        }
        return new Row(values);
    }

    /** Columns such as {@code id long required, amount decimal(10,2)}, numbered from 1. */
    public static Schema schema(String columns) {
        List<Types.NestedField> fields = new ArrayList<>();
        for (String column : columns.split(", ", -1)) {
            String[] words = column.split(" ", -1);
            Type type = Types.fromPrimitiveString(words[1]);
            fields.add(
                    words.length > 2
                            ? Types.NestedField.required(fields.size() + 1, words[0], type)
                            : Types.NestedField.optional(fields.size() + 1, words[0], type));
        }
        return new Schema(fields);
    }

    /** This row as Iceberg's generic writers take it. */
    public Record toRecord(Types.StructType type) {
        Record record = GenericRecord.create(type);
        for (int position = 0; position < values.size(); position++) {
            record.set(
                    position,
                    convert(values.get(position), type.fields().get(position).type()));
        }
        return record;
    }

    private static @Nullable Object convert(@Nullable Object value, Type type) {
        if (value instanceof Row nested) {
            return nested.toRecord(type.asStructType());
        }
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> convert(element, type.asListType().elementType()))
                    .toList();
        }
        if (value instanceof Map<?, ?> entries) {
            Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
            entries.forEach((key, entry) -> converted.put(
                    convert(key, type.asMapType().keyType()),
                    convert(entry, type.asMapType().valueType())));
            return converted;
        }
        return value instanceof String || value instanceof Number ? parse(value.toString(), type) : value;
    }

    private static Object parse(String text, Type type) {
        return switch (type.typeId()) {
            case INTEGER -> Integer.valueOf(text);
            case LONG -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text).setScale(((Types.DecimalType) type).scale());
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP, TIMESTAMP_NANO ->
                text.endsWith("Z") ? OffsetDateTime.parse(text) : LocalDateTime.parse(text);
            case UUID -> UUID.fromString(text);
            case FIXED -> text.getBytes(UTF_8);
            case BINARY -> ByteBuffer.wrap(text.getBytes(UTF_8));
            default -> text;
        };
    }
}
