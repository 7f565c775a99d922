package io.driftscope.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.file.StoredJson;
import io.driftscope.report.Json;
import io.driftscope.report.VerificationJson;
import io.driftscope.task.UserException;
import io.driftscope.verify.Verification;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Verifications in the form that exhibits and bundles store. */
public final class Verifications {
    private static final long MAX_BYTES = 8 << 20;

    private Verifications() {}

    public static JsonNode toJson(Verification verification) {
        StringWriter text = new StringWriter();
        Json.writeObject(text, json -> VerificationJson.write(verification, json));
        return StoredJson.read("the verification", text.toString().getBytes(UTF_8), JsonNode.class);
    }

    /** Takes the saved output of {@code driftscope verify --format json}. */
    public static JsonNode read(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new IOException("it is larger than any verification");
            }
            JsonNode found = StoredJson.read(file.toString(), Files.readAllBytes(file), JsonNode.class)
                    .path("verification");
            if (!found.isObject()) {
                throw new UserException(
                        file + " holds no verification.",
                        "Save the output of \"driftscope verify --format json\" to it.");
            }
            return toJson(VerificationJson.read(found));
        } catch (IOException failure) {
            throw UserException.wrap("Cannot read " + file, "", failure);
        }
    }
}
