package io.driftscope.report.explain;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.compute.metric.Change;
import io.driftscope.explain.history.HistoryReport;
import io.driftscope.report.Json;
import io.driftscope.report.TimelineJson;
import io.driftscope.timeline.Run;
import java.io.IOException;

/** A metric's history as JSON. Scripts rely on these fields: they may be added to, and never changed. */
public record HistoryJson(HistoryReport report) implements Json.Content {
    @Override
    public void write(JsonGenerator json) throws IOException {
        json.writeStringField("metric", report.measure().label());
        write(json, "points", false);
        write(json, "rolled_back", true);
    }

    private void write(JsonGenerator json, String field, boolean rolledBack) throws IOException {
        Json.writeObjects(
                json,
                field,
                report.points().stream()
                        .filter(point -> point.rolledBack() == rolledBack)
                        .toList(),
                point -> {
                    Run run = point.step().run();
                    json.writeStringField("snapshot", run.end().id());
                    json.writeStringField("time", point.step().time().toString());
                    json.writeStringField("operation", run.operation());
                    Json.writeStrings(json, "snapshots", TimelineJson.snapshotsWrittenBy(run));
                    json.writeStringField("value", point.value());
                    json.writeStringField(
                            "delta", point.change().map(Change::delta).orElse(null));

                    json.writeBooleanField("undone", point.step().undone());
                    json.writeStringField("problem", point.problem().orElse(null));
                    AuthorJson.write(json, point.author());
                });
    }
}
