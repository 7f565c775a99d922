package io.driftscope.demo.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Rewrites the times in one table's successive metadata files. Iceberg offers no way to choose a commit's time. */
final class MetadataDates {
    private static final String TIMESTAMP = "timestamp-ms";

    private final ObjectMapper json = new ObjectMapper();
    private final Map<Long, Long> millisBySnapshotId = new HashMap<>();
    /** By position, as a rollback logs one snapshot a second time. */
    private final Map<Integer, Long> millisByLogPosition = new HashMap<>();

    private final ArrayNode earlierFiles = json.createArrayNode();

    /** Dates at {@code now} whatever is new in this version, and all else as it was dated when it was new. */
    String backdate(String metadataJson, String location, Instant now) {
        long millis = now.toEpochMilli();
        try {
            ObjectNode metadata = (ObjectNode) json.readTree(metadataJson);
            metadata.put("last-updated-ms", millis);
            for (JsonNode snapshot : metadata.path("snapshots")) {
                long id = snapshot.path("snapshot-id").asLong();
                ((ObjectNode) snapshot).put(TIMESTAMP, millisBySnapshotId.computeIfAbsent(id, unseen -> millis));
            }
            JsonNode log = metadata.path("snapshot-log");
            for (int position = 0; position < log.size(); position++) {
                ((ObjectNode) log.get(position))
                        .put(TIMESTAMP, millisByLogPosition.computeIfAbsent(position, unseen -> millis));
            }
            metadata.set("metadata-log", earlierFiles);
            String backdated = json.writeValueAsString(metadata);
            earlierFiles.addObject().put(TIMESTAMP, millis).put("metadata-file", location);
            return backdated;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
