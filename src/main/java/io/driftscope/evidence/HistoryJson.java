package io.driftscope.evidence;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.diff.Change;
import io.driftscope.explain.HistoryReport;
import io.driftscope.timeline.Commit;
import java.io.IOException;

/** A metric's history as JSON. Scripts rely on these fields: they may be added to, and never changed. */
public record HistoryJson(HistoryReport report) implements Json.Content {
    @Override
    public void write(JsonGenerator json) throws IOException {
        json.writeStringField("metric", report.measure().label());
        json.writeArrayFieldStart("points");
        for (HistoryReport.Point point : report.points()) {
            Commit commit = point.step().commit();
            json.writeStartObject();
            json.writeStringField("snapshot", Long.toString(commit.id()));
            json.writeStringField("time", point.step().time().toString());
            json.writeStringField("operation", commit.operation());
            json.writeStringField("value", point.value());
            json.writeStringField("delta", point.change().map(Change::delta).orElse(null));
            json.writeBooleanField("unusual", point.unusual());
            json.writeBooleanField("undone", point.step().undone());
            json.writeStringField("problem", point.problem().orElse(null));
            AuthorJson.write(json, point.author());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
