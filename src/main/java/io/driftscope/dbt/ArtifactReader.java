package io.driftscope.dbt;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.task.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** Streams an artifact, so that only one of its entries is in memory at a time. */
final class ArtifactReader {
    private static final long LARGEST_BYTES = 4L << 30;
    private static final Set<String> KEPT_WHOLE = Set.of("metadata", "args", "elapsed_time", "generated_at");

    /** Receives the entries of the large maps and lists. The key of a list's entry is empty. */
    interface Entries {
        void accept(String section, String key, JsonNode entry);
    }

    private final ObjectMapper json = new ObjectMapper(JsonFactory.builder()
            // Python writes NaN, and every node id would otherwise be kept as a field name.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(LARGEST_BYTES)
                    .build())
            .build());
    private final Progress progress;

    ArtifactReader(Progress progress) {
        this.progress = progress;
    }

    /** Returns the small top-level fields, and an empty object for each of the {@code sections} that was there. */
    JsonNode read(InputStream stream, Set<String> sections, Entries entries) throws IOException {
        ObjectNode head = json.createObjectNode();
        try (JsonParser parser = json.createParser(stream)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new IOException(parser.currentToken() == null ? "it is empty" : "it is not a JSON object");
            }
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String section = parser.currentName();
                JsonToken start = parser.nextToken();
                if (KEPT_WHOLE.contains(section)) {
                    head.set(section, json.readTree(parser));
                } else if (sections.contains(section) && start.isStructStart()) {
                    head.putObject(section);
                    readSection(parser, section, entries);
                } else {
                    parser.skipChildren();
                }
            }
        }
        return head;
    }

    private void readSection(JsonParser parser, String section, Entries entries) throws IOException {
        while (!parser.nextToken().isStructEnd()) {
            progress.stopIfCancelled();
            String key = "";
            if (parser.currentToken() == JsonToken.FIELD_NAME) {
                key = parser.currentName();
                parser.nextToken();
            }
            // Tests are most of a manifest, and write no table.
            if (parser.currentToken() == JsonToken.START_OBJECT && !key.startsWith("test.")) {
                entries.accept(section, key, json.readTree(parser));
            } else {
                parser.skipChildren();
            }
        }
    }
}
