package io.driftscope.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.task.UserException;
import io.driftscope.verify.Verification;
import io.driftscope.verify.Verification.Difference;
import io.driftscope.verify.Verification.Reason;
import io.driftscope.verify.Verification.Witness;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A verification as JSON, and back. Scripts and bundles rely on these fields: they may be added to, and never changed. */
public final class VerificationJson {
    private static final int VERSION = 1;

    private VerificationJson() {}

    /** Writes the fields into the object that is open. */
    public static void write(Verification verification, JsonGenerator json) throws IOException {
        Witness witness = verification.witness();
        json.writeNumberField("version", VERSION);
        json.writeBooleanField("agrees", verification.agrees());
        json.writeStringField("summary", verification.summary());
        json.writeStringField("check_id", verification.checkId());
        json.writeStringField("table", verification.table());
        json.writeStringField("from", verification.from());
        json.writeStringField("to", verification.to());
        json.writeStringField("engine", witness.engine());
        json.writeStringField("dialect", witness.dialect().id());
        json.writeStringField("engine_version", witness.version().orElse(null));
        json.writeStringField("query_id", witness.queryId().orElse(null));
        json.writeStringField("time", witness.time().toString());
        json.writeStringField("method", witness.ran() ? "run" : "pasted");
        json.writeStringField(
                "engine_current_snapshot", witness.currentSnapshot().orElse(null));
        json.writeNumberField("rows", verification.rows());
        json.writeNumberField("rows_that_differ", verification.rowsThatDiffer());
        json.writeStringField("tolerance", verification.tolerance());
        Json.writeObjects(json, "differences", verification.differences(), difference -> {
            json.writeStringField("group", difference.group());
            Json.writeStrings(json, "key", difference.key());
            json.writeStringField("column", difference.column());
            json.writeStringField("local", difference.local());
            json.writeStringField("engine", difference.engine());
        });
        Json.writeObjects(json, "reasons", verification.reasons(), reason -> {
            json.writeStringField("code", reason.code());
            json.writeStringField("message", reason.message());
        });
        Json.writeStrings(json, "notes", verification.notes());
        json.writeStringField("sql", verification.sql());
    }

    public static Verification read(JsonNode json) {
        if (json.path("version").asInt() != VERSION) {
            throw new UserException(
                    "The verification is in version " + json.path("version").asText("none")
                            + ", and this Driftscope reads version " + VERSION + ".",
                    "Update Driftscope.");
        }
        try {
            Witness witness = new Witness(
                    text(json, "engine"),
                    Dialect.named(text(json, "dialect"))
                            .orElseThrow(() -> new IllegalArgumentException("its dialect is not known")),
                    optional(json, "engine_version"),
                    optional(json, "query_id"),
                    Instant.parse(text(json, "time")),
                    text(json, "method").equals("run"),
                    optional(json, "engine_current_snapshot"));
            return new Verification(
                    text(json, "check_id"),
                    text(json, "table"),
                    text(json, "from"),
                    text(json, "to"),
                    text(json, "sql"),
                    witness,
                    Long.parseLong(text(json, "rows")),
                    Long.parseLong(text(json, "rows_that_differ")),
                    text(json, "tolerance"),
                    json.path("differences")
                            .valueStream()
                            .map(each -> new Difference(
                                    text(each, "group"),
                                    each.path("key")
                                            .valueStream()
                                            .<@Nullable String>map(JsonNode::textValue)
                                            .toList(),
                                    text(each, "column"),
                                    each.path("local").textValue(),
                                    each.path("engine").textValue()))
                            .toList(),
                    json.path("reasons")
                            .valueStream()
                            .map(each -> new Reason(text(each, "code"), text(each, "message")))
                            .toList(),
                    json.path("notes").valueStream().map(JsonNode::asText).toList());
        } catch (IllegalArgumentException | DateTimeException damaged) {
            throw UserException.wrap("Cannot read the verification", "", damaged);
        }
    }

    private static String text(JsonNode json, String field) {
        return optional(json, field).orElseThrow(() -> new IllegalArgumentException("it has no " + field));
    }

    private static Optional<String> optional(JsonNode json, String field) {
        return json.hasNonNull(field) ? Optional.of(json.path(field).asText()) : Optional.empty();
    }
}
