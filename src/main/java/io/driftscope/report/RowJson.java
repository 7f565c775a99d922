package io.driftscope.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.Profile;
import io.driftscope.rows.RowChange;
import io.driftscope.rows.RowLife;
import io.driftscope.rows.SchemaDiff;
import io.driftscope.rows.Scratchpad;
import io.driftscope.rows.Transition;
import io.driftscope.scan.Inventory;
import io.driftscope.table.Comparison;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of the commands about rows. Scripts rely on them: they may be added to, and never changed. */
public final class RowJson {
    private RowJson() {}

    public static void writeSides(JsonGenerator json, Comparison comparison) throws IOException {
        json.writeStringField(
                "from", comparison.a().snapshot().isPresent() ? comparison.a().id() : null);
        json.writeStringField(
                "to", comparison.b().snapshot().isPresent() ? comparison.b().id() : null);
    }

    public static void writeSummary(
            JsonGenerator json, ChangeSummary summary, Map<RowColumn, List<Transition>> transitions)
            throws IOException {
        writeSides(json, summary.question().comparison());
        Json.writeStrings(json, "key", summary.keyNames());
        Json.writeStrings(json, "ignored", summary.ignored());
        for (ChangeKind kind : ChangeKind.values()) {
            json.writeNumberField(kind.id(), summary.count(kind));
        }
        if (!summary.countsColumns()) {
            return;
        }
        Json.writeObjects(json, "changed_columns", summary.changedColumns(), column -> {
            json.writeStringField("name", column.name());
            json.writeNumberField("rows", summary.updates(column));
            Json.writeObjects(json, "transitions", transitions.getOrDefault(column, List.of()), transition -> {
                json.writeStringField("before", transition.before());
                json.writeStringField("after", transition.after());
                json.writeNumberField("rows", transition.rows());
            });
        });
    }

    public static void writeChanges(JsonGenerator json, String field, List<RowColumn> columns, List<RowChange> changes)
            throws IOException {
        Json.writeObjects(json, field, changes, change -> {
            json.writeStringField("change", change.kind().id());
            writeRow(json, "before", columns, change.before());
            writeRow(json, "after", columns, change.after());
            Json.writeStrings(
                    json,
                    "changed",
                    change.changed().stream()
                            .sorted()
                            .map(position -> columns.get(position).name())
                            .toList());
        });
    }

    private static void writeRow(
            JsonGenerator json, String field, List<RowColumn> columns, List<@Nullable String> values)
            throws IOException {
        if (values.isEmpty()) {
            json.writeNullField(field);
            return;
        }
        json.writeObjectFieldStart(field);
        for (RowColumn column : columns) {
            json.writeStringField(column.name(), values.get(column.position()));
        }
        json.writeEndObject();
    }

    public static void writeLife(JsonGenerator json, RowLife life) throws IOException {
        Json.writeStrings(json, "key", life.key());
        Json.writeStrings(json, "value", life.values());
        Json.writeObjects(json, "commits", life.steps(), step -> {
            json.writeStringField("snapshot", step.run().end().id());
            json.writeStringField("operation", step.run().operation());
            json.writeStringField("time", step.run().time().toString());
            json.writeBooleanField("parent_expired", step.run().followsGap());
            writeChanges(json, "changes", life.columns(), step.changes());
        });
    }

    public static void writeSchema(JsonGenerator json, SchemaDiff schema, FileDiff files) throws IOException {
        writeColumns(json, "columns", schema.lines());
        writeColumns(json, "changed_since", schema.sinceB());
        for (Map.Entry<String, Inventory> side :
                List.of(Map.entry("layout_before", files.a()), Map.entry("layout_after", files.b()))) {
            json.writeObjectFieldStart(side.getKey());
            Json.writeStrings(json, "partition_specs", side.getValue().partitionSpecs());
            Json.writeStrings(json, "sort_orders", side.getValue().sortOrders());
            json.writeEndObject();
        }
    }

    private static void writeColumns(JsonGenerator json, String field, List<SchemaDiff.Line> lines) throws IOException {
        Json.writeObjects(json, field, lines, line -> {
            for (Map.Entry<String, Optional<SchemaDiff.Column>> side :
                    List.of(Map.entry("before", line.a()), Map.entry("after", line.b()))) {
                json.writeFieldName(side.getKey());
                if (side.getValue().isEmpty()) {
                    json.writeNull();
                    continue;
                }
                SchemaDiff.Column column = side.getValue().get();
                json.writeStartObject();
                json.writeNumberField("id", column.id());
                json.writeStringField("name", column.name());
                json.writeStringField("type", column.type());
                json.writeBooleanField("required", column.required());
                json.writeEndObject();
            }
            Json.writeStrings(
                    json,
                    "changes",
                    line.differences().stream().map(SchemaDiff.Difference::id).toList());
        });
    }

    public static void writeProfile(JsonGenerator json, Profile profile) throws IOException {
        Json.writeObjects(json, "profile", profile.lines(), line -> {
            json.writeStringField("name", line.column());
            writeFigures(json, "before", profile.rowsA(), line.a());
            writeFigures(json, "after", profile.rowsB(), line.b());
        });
    }

    private static void writeFigures(JsonGenerator json, String field, long rows, Profile.Figures figures)
            throws IOException {
        json.writeObjectFieldStart(field);
        json.writeNumberField("rows", rows);
        json.writeNumberField("nulls", figures.nulls());
        json.writeObjectField(
                "distinct", figures.distinct().isPresent() ? figures.distinct().getAsLong() : null);
        json.writeStringField("min", figures.minimum());
        json.writeStringField("max", figures.maximum());
        json.writeEndObject();
    }

    public static void writeFiles(JsonGenerator json, FileDiff diff) throws IOException {
        for (Map.Entry<String, List<Inventory.StoredFile>> way :
                List.of(Map.entry("added", diff.added()), Map.entry("removed", diff.removed()))) {
            Json.writeObjects(json, way.getKey(), way.getValue(), file -> {
                json.writeStringField("path", file.identity());
                json.writeStringField("content", file.content().id());
                json.writeStringField("partition", file.partition());
                json.writeNumberField("rows", file.rows());
                json.writeNumberField("bytes", file.bytes());
            });
        }
        Json.writeStrings(json, "notes", diff.notes());
    }

    public static void writeResult(JsonGenerator json, Scratchpad.Result result, List<List<@Nullable String>> first)
            throws IOException {
        Json.writeObjects(json, "columns", result.columns(), column -> {
            json.writeStringField("name", column.name());
            json.writeStringField("type", column.type().name());
        });
        json.writeNumberField("row_count", result.size());
        json.writeArrayFieldStart("rows");
        for (List<@Nullable String> row : first) {
            json.writeStartArray();
            for (String value : row) {
                json.writeString(value);
            }
            json.writeEndArray();
        }
        json.writeEndArray();
    }
}
