package io.driftscope.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;

/**
 * What every artifact says about itself.
 *
 * @param location the file, for messages
 * @param invocation the id of the dbt command that wrote it
 */
record Artifact(String location, Optional<String> invocation, Optional<Instant> generated) {
    static Artifact of(String location, JsonNode metadata) {
        return new Artifact(location, Fields.text(metadata, "invocation_id"), Fields.time(metadata, "generated_at"));
    }

    String folder() {
        return location.substring(0, location.lastIndexOf('/') + 1);
    }

    Instant time() {
        return generated.orElse(Instant.EPOCH);
    }
}
