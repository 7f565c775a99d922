package io.driftscope.report.explain;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.dbt.Exposure;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.DbtFacts;
import io.driftscope.report.Json;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;

/** A commit's author, and dbt's facts, as JSON. Scripts rely on these fields. */
public final class AuthorJson {
    private AuthorJson() {}

    public static void write(JsonGenerator json, Author author) throws IOException {
        if (author.lookup().isPresent()) {
            json.writeStringField("lookup", author.lookup().get().alias());
            json.writeStringField("table", author.lookup().get().table().fullName());
        }
        json.writeObjectFieldStart("writer");
        json.writeStringField("name", author.isKnown() ? author.name() : null);
        json.writeStringField("engine", author.writer().engine().orElse(null));
        json.writeStringField("job", author.writer().job().orElse(null));
        json.writeStringField("job_id", author.writer().jobId().orElse(null));
        json.writeStringField("query_id", author.writer().queryId().orElse(null));
        json.writeStringField("user", author.writer().user().orElse(null));
        json.writeObjectFieldStart("annotations");
        for (Map.Entry<String, String> annotation :
                author.writer().annotations().entrySet()) {
            json.writeStringField(annotation.getKey(), annotation.getValue());
        }
        json.writeEndObject();
        json.writeFieldName("dbt");
        if (author.dbt().isPresent()) {
            write(json, author.dbt().get());
        } else {
            json.writeNull();
        }
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Author.DbtRun run) throws IOException {
        json.writeStartObject();
        json.writeStringField("model", run.match().run().nodeName());
        json.writeStringField("invocation_id", run.match().run().invocationId().orElse(null));
        json.writeStringField("matched_by", id(run.match().basis()));
        json.writeStringField("confidence", run.match().confidence().label());
        json.writeStringField("code", id(run.code().state()));
        json.writeEndObject();
    }

    static void write(JsonGenerator json, DbtFacts dbt) throws IOException {
        json.writeStartObject();
        json.writeStringField("title", dbt.title());
        json.writeStringField("file", dbt.file().orElse(null));
        Json.writeStrings(json, "sources", dbt.sources());
        Json.writeStrings(
                json, "exposures", dbt.exposures().stream().map(Exposure::name).toList());
        Json.writeObjects(json, "warnings", dbt.warnings(), warning -> {
            json.writeStringField("code", warning.kind().id());
            json.writeStringField("model", warning.node());
            json.writeStringField("message", warning.problem());
            json.writeStringField("advice", warning.advice());
        });
        Json.writeStrings(json, "gaps", dbt.gaps());
        json.writeEndObject();
    }

    static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
