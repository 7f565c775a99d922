package io.driftscope.evidence;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.catalog.OpenTable;
import io.driftscope.diff.Cost;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.verify.Assessment;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.Snapshot;

/** A table's history as JSON. Scripts rely on these fields: they may be added to, and never changed. */
public final class TimelineJson {
    private TimelineJson() {}

    public static void write(OpenTable table, List<Event> events, Assessment assessment, Cost cost, Writer out) {
        Json.writeObject(out, json -> {
            Snapshot current = table.metadata().currentSnapshot();
            json.writeStringField("metadata_file", table.metadataLocation());
            if (table.isKnownThroughEngine()) {
                json.writeNullField("format_version");
            } else {
                json.writeNumberField("format_version", table.metadata().formatVersion());
            }
            json.writeStringField("current", current == null ? null : Long.toString(current.snapshotId()));
            json.writeArrayFieldStart("snapshots");
            for (Event event : events) {
                if (event instanceof Event.Committed committed) {
                    writeCommit(json, committed.commit(), table);
                }
            }
            json.writeEndArray();
            json.writeArrayFieldStart("rollbacks");
            for (Event event : events) {
                if (event instanceof Event.RolledBack rollback) {
                    json.writeStartObject();
                    json.writeStringField("time", rollback.time().toString());
                    json.writeStringField("from", Long.toString(rollback.from().id()));
                    json.writeStringField("to", Long.toString(rollback.to().id()));
                    json.writeEndObject();
                }
            }
            json.writeEndArray();
            Json.writeFlagsAndCost(json, assessment, cost);
        });
    }

    private static void writeCommit(JsonGenerator json, Commit commit, OpenTable table) throws IOException {
        OptionalLong parent = commit.parentId();
        json.writeStartObject();
        json.writeStringField("id", Long.toString(commit.id()));
        json.writeStringField("parent", parent.isPresent() ? Long.toString(parent.getAsLong()) : null);
        json.writeBooleanField(
                "parent_expired", parent.isPresent() && table.metadata().snapshot(parent.getAsLong()) == null);
        json.writeStringField("time", commit.time().toString());
        json.writeStringField("operation", commit.operation());
        writeCount(json, "rows_added", commit.rowsAdded());
        writeCount(json, "rows_removed", commit.rowsRemoved());
        writeCount(json, "files_added", commit.filesAdded());
        writeCount(json, "files_removed", commit.filesRemoved());
        Json.writeStrings(json, "branches", refs(commit, true));
        Json.writeStrings(json, "tags", refs(commit, false));
        json.writeBooleanField("rolled_back", commit.rolledBack());
        json.writeObjectFieldStart("summary");
        for (Map.Entry<String, String> entry : commit.summary().entrySet()) {
            json.writeStringField(entry.getKey(), entry.getValue());
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private static List<String> refs(Commit commit, boolean branches) {
        return commit.refs().stream()
                .filter(ref -> ref.isBranch() == branches)
                .map(Commit.Ref::name)
                .toList();
    }

    private static void writeCount(JsonGenerator json, String field, OptionalLong count) throws IOException {
        if (count.isPresent()) {
            json.writeNumberField(field, count.getAsLong());
        } else {
            json.writeNullField(field);
        }
    }
}
