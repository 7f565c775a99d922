package io.driftscope.engine;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads rows that come as JSON objects. Numbers keep their digits, and nested values stay JSON. */
final class JsonRows {
    private final ObjectMapper json = new ObjectMapper();
    private final List<String> columns = new ArrayList<>();
    private final Consumer<List<@Nullable String>> reader;

    JsonRows(Consumer<List<@Nullable String>> reader) {
        this.reader = reader;
    }

    void add(String object) {
        boolean isFirst = columns.isEmpty();
        List<@Nullable String> row = new ArrayList<>();
        try (JsonParser parser = json.createParser(object)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                if (isFirst) {
                    columns.add(parser.currentName());
                }
                JsonToken value = parser.nextToken();
                row.add(
                        value == JsonToken.VALUE_NULL
                                ? null
                                : value.isScalarValue()
                                        ? parser.getText()
                                        : parser.<JsonNode>readValueAsTree().toString());
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        reader.accept(row);
    }

    List<String> columns() {
        return columns;
    }
}
