package io.driftscope.engine;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Collects rows that come as JSON objects. Numbers keep their digits, and nested values stay JSON. */
final class JsonRows {
    private final ObjectMapper json = new ObjectMapper();
    private final List<String> columns = new ArrayList<>();
    private final List<List<@Nullable String>> rows = new ArrayList<>();

    void add(String object) {
        List<@Nullable String> row = new ArrayList<>();
        try (JsonParser parser = json.createParser(object)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                if (rows.isEmpty()) {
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
        rows.add(row);
        Rows.requireRoom(rows);
    }

    Rows finish(String queryId) {
        return new Rows(columns, rows, Optional.of(queryId));
    }
}
