package io.driftscope.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.timeline.Run;
import io.driftscope.timeline.RunList;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.Snapshot;

/** A table's history as JSON. Scripts rely on these fields: they may be added to, and never changed. */
public record TimelineJson(OpenTable table, List<Event> events) implements Json.Content {
    @Override
    public void write(JsonGenerator json) throws IOException {
        Snapshot current = table.metadata().currentSnapshot();
        json.writeStringField("metadata_file", table.metadataLocation());
        if (table.isKnownThroughEngine()) {
            json.writeNullField("format_version");
        } else {
            json.writeNumberField("format_version", table.metadata().formatVersion());
        }
        json.writeStringField("current", current == null ? null : Long.toString(current.snapshotId()));
        List<Run> runs = RunList.runsIn(events);
        json.writeArrayFieldStart("snapshots");
        for (Run run : runs.stream().filter(Run::isWrite).toList()) {
            for (int part = run.commits().size() - 1; part >= 0; part--) {
                writeCommit(json, run.commits().get(part), part == 0 && run.followsGap());
            }
        }
        json.writeEndArray();
        Json.writeObjects(json, "runs", runs, run -> {
            json.writeStringField("snapshot", run.end().id());
            json.writeStringField("time", run.time().toString());
            json.writeStringField("operation", run.operation());
            json.writeStringField(
                    "before",
                    run.before()
                            .filter(before -> before.snapshot().isPresent())
                            .map(Version::id)
                            .orElse(null));
            json.writeBooleanField("before_expired", run.followsGap());
            Json.writeStrings(json, "snapshots", snapshotsWrittenBy(run));
        });
        Json.writeObjects(
                json, "rollbacks", runs.stream().filter(Run::isRollback).toList(), rollback -> {
                    json.writeStringField("time", rollback.time().toString());
                    json.writeStringField(
                            "from", rollback.before().map(Version::id).orElse(null));
                    json.writeStringField("to", rollback.end().id());
                });
    }

    public static List<String> snapshotsWrittenBy(Run run) {
        return run.commits().stream()
                .filter(commit -> run.isWrite())
                .map(commit -> Long.toString(commit.id()))
                .toList();
    }

    private static void writeCommit(JsonGenerator json, Commit commit, boolean followsGap) throws IOException {
        OptionalLong parent = commit.parentId();
        json.writeStartObject();
        json.writeStringField("id", Long.toString(commit.id()));
        json.writeStringField("parent", parent.isPresent() ? Long.toString(parent.getAsLong()) : null);
        json.writeBooleanField("parent_expired", followsGap);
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
