package io.driftscope.file;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Records as JSON documents, with their components in snake case. Fields that a later release added are skipped. */
public final class StoredJson {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .build();

    private StoredJson() {}

    public static byte[] write(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** {@code name} is what messages call the document. */
    public static <T> T read(String name, byte[] json, Class<T> type) {
        try {
            T value = MAPPER.readValue(json, type);
            if (value == null) {
                throw new UserException(name + " is empty.", "");
            }
            return value;
        } catch (JsonProcessingException failure) {
            throw new UserException(
                    "Cannot understand " + name + ": "
                            + (failure.getCause() instanceof UserException cause
                                    ? cause.problem()
                                    : failure.getOriginalMessage()
                                            .lines()
                                            .findFirst()
                                            .orElse("")),
                    "",
                    failure);
        } catch (IOException failure) {
            throw UserException.wrap("Cannot read " + name, "", failure);
        }
    }

    /** Refuses a document whose {@code version} is later than this release knows. */
    public static void requireVersion(String name, JsonNode document, int known) {
        if (document.path("version").asDouble() > known) {
            throw new UserException(
                    name + " is in format version " + document.path("version").asText()
                            + ", which is newer than this Driftscope reads (" + known + ").",
                    "Update Driftscope.");
        }
    }
}
