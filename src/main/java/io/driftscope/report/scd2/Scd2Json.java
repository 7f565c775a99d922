package io.driftscope.report.scd2;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.explain.blame.Authors;
import io.driftscope.report.Json;
import io.driftscope.report.explain.AuthorJson;
import io.driftscope.rows.StagedTable;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.Entity;
import io.driftscope.scd2.EntityKey;
import io.driftscope.scd2.EntityMovements;
import io.driftscope.scd2.Health;
import io.driftscope.scd2.Migration;
import io.driftscope.scd2.Scd2Table;
import io.driftscope.scd2.ValiditySeries;
import io.driftscope.scd2.audit.Audit;
import io.driftscope.scd2.audit.Fault;
import io.driftscope.scd2.audit.FaultAdvice;
import io.driftscope.scd2.audit.FaultKeys;
import io.driftscope.scd2.audit.FaultOrigin;
import io.driftscope.timeline.Commit;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON fields of results about history tables. Scripts rely on them: they may be added to, and never changed. */
public final class Scd2Json {
    private final JsonGenerator json;

    public Scd2Json(JsonGenerator json) {
        this.json = json;
    }

    public void audit(Audit audit, Authors authors, Function<FaultKeys, Optional<String>> sql) throws IOException {
        json.writeStringField("snapshot", audit.history().version().id());
        json.writeStringField(
                "source_snapshot",
                audit.source().map(source -> source.version().id()).orElse(null));
        Json.writeStrings(json, "key", audit.history().key());
        json.writeObjectFieldStart("keys");
        for (FaultKeys finding : audit.findings()) {
            json.writeNumberField(finding.fault().id(), finding.keys());
        }
        json.writeEndObject();
        json.writeNumberField("faulty_keys", audit.faultyKeys());
        json.writeNumberField("entities", audit.size().entities());
        json.writeNumberField("versions", audit.size().versions());
        json.writeNumberField("commits_traced", audit.commitsTraced());
        Json.writeObjects(json, "findings", audit.found(), finding -> {
            finding(finding, audit.history(), authors);
            json.writeStringField("sql", sql.apply(finding).orElse(null));
        });
        Json.writeStrings(json, "notes", audit.notes());
    }

    private void finding(FaultKeys finding, Scd2Table history, Authors authors) throws IOException {
        json.writeStringField("fault", finding.fault().id());
        json.writeBooleanField("notice", finding.fault().isNotice());
        json.writeNumberField("keys", finding.keys());
        Json.writeObjects(json, "reasons", finding.symptoms().entrySet(), symptom -> {
            FaultAdvice advice = FaultAdvice.of(finding.fault(), symptom.getKey(), history);
            json.writeStringField("symptom", symptom.getKey().id());
            json.writeNumberField("keys", symptom.getValue());
            json.writeStringField("reason", advice.reason());
            json.writeStringField("prevention", advice.prevention());
        });
        Json.writeObjects(json, "origins", finding.origins().entrySet(), origin -> {
            json.writeNumberField("keys", origin.getValue());
            origin(origin.getKey());
            if (origin.getKey().run().isPresent()) {
                AuthorJson.write(json, authors.of(origin.getKey().run().get()));
            }
        });
        json.writeNumberField("case_count", finding.caseCount());
        Json.writeObjects(json, "cases", finding.cases(), found -> {
            key(found.key());
            json.writeStringField("symptom", found.symptom().id());
            time("at", found.at());
            json.writeStringField("columns", found.columns());
            if (found.origin().isPresent()) {
                origin(found.origin().get());
            }
        });
    }

    private void origin(FaultOrigin origin) throws IOException {
        json.writeStringField(
                "commit", origin.run().map(run -> Long.toString(run.id())).orElse(null));
        time("committed", origin.run().map(Commit::time));
        json.writeStringField(
                "source_commit",
                origin.inSource() ? Long.toString(origin.commit().id()) : null);
        json.writeBooleanField("exact", origin.exact());
    }

    public void entity(Entity entity) throws IOException {
        key(entity.key());
        Json.writeStrings(json, "columns", entity.columns());
        json.writeNumberField("version_count", entity.versionCount());
        Json.writeObjects(json, "versions", entity.versions(), version -> {
            time("from", version.from());
            time("to", version.to());
            json.writeBooleanField("deleted", version.tombstone());
            Json.writeStrings(json, "values", version.values());
            Json.writeStrings(
                    json,
                    "changed",
                    version.changed().stream().map(entity.columns()::get).toList());
            Json.writeStrings(
                    json, "faults", version.faults().stream().map(Fault::id).toList());
            time("gap_from", version.gapFrom());
        });
        if (entity.inSource().isPresent()) {
            Json.writeObjects(json, "source_rows", entity.inSource().get(), row -> {
                for (String name : row.keySet()) {
                    json.writeStringField(name, row.get(name));
                }
            });
        }
    }

    public void state(Instant at, Entities.Page page) throws IOException {
        time("at", Optional.of(at));
        json.writeNumberField("row_count", page.total());
        Json.writeStrings(
                json,
                "columns",
                page.columns().stream().map(StagedTable.Column::name).toList());
        json.writeArrayFieldStart("rows");
        for (List<@Nullable String> row : page.rows()) {
            json.writeStartArray();
            for (String value : row) {
                json.writeString(value);
            }
            json.writeEndArray();
        }
        json.writeEndArray();
    }

    public void matrix(EntityMovements.Matrix matrix) throws IOException {
        json.writeStringField("column", matrix.column());
        json.writeNumberField("transition_count", matrix.moveCount());
        Json.writeObjects(json, "transitions", matrix.moves(), move -> {
            json.writeStringField("before", move.before().value());
            json.writeStringField("after", move.after().value());
            json.writeBooleanField("existed", move.before().exists());
            json.writeBooleanField("exists", move.after().exists());
            json.writeNumberField("count", move.count());
        });
    }

    public void comings(EntityMovements.Comings comings) throws IOException {
        json.writeNumberField("deleted", comings.deleted());
        json.writeNumberField("returned", comings.returned());
        json.writeNumberField("event_count", comings.eventCount());
        Json.writeObjects(json, "events", comings.events(), event -> {
            key(event.key());
            json.writeStringField("event", event.returned() ? "returned" : "deleted");
            time("at", Optional.of(event.at()));
        });
    }

    public void series(ValiditySeries series) throws IOException {
        json.writeStringField("every", series.grain().label());
        Json.writeObjects(json, "points", series.points(), point -> {
            time("at", Optional.of(point.at()));
            Json.writeStrings(json, "values", point.values());
        });
    }

    public void health(Health health) throws IOException {
        json.writeNumberField("steps", health.steps());
        Json.writeObjects(json, "columns", health.drivers(), driver -> {
            json.writeStringField("name", driver.column());
            json.writeNumberField("changed", driver.changed());
            json.writeNumberField("alone", driver.alone());
            json.writeBooleanField("noisy", driver.noisy());
        });
        Json.writeObjects(json, "signs", health.signs(), sign -> {
            json.writeStringField("code", sign.id());
            json.writeStringField("state", sign.state().name().toLowerCase(Locale.ROOT));
            json.writeStringField("message", sign.text());
        });
    }

    public void migration(Migration migration) throws IOException {
        json.writeNumberField("shared", migration.shared());
        json.writeNumberField("only_old", migration.onlyOld());
        json.writeNumberField("only_new", migration.onlyNew());
        json.writeNumberField("differing_keys", migration.keys());
        Json.writeStrings(json, "columns", migration.columns());
        Json.writeStrings(json, "unmatched_columns", migration.unmatched());
        Json.writeObjects(json, "versions", migration.differences(), version -> {
            key(version.key());
            json.writeStringField("only_in", version.inOld() ? "old" : "new");
            time("from", version.from());
            time("to", version.to());
            Json.writeStrings(json, "values", version.values());
            json.writeNumberField("copies", version.copies());
        });
    }

    private void key(EntityKey key) throws IOException {
        Json.writeStrings(json, "key", key.parts());
    }

    private void time(String field, Optional<Instant> time) throws IOException {
        json.writeStringField(field, time.map(Instant::toString).orElse(null));
    }
}
