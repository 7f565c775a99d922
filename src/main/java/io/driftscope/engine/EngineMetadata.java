package io.driftscope.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.engine.dialect.EngineTraits;
import io.driftscope.engine.sql.TableName;
import io.driftscope.engine.sql.ValueText;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.jspecify.annotations.Nullable;

/** Rebuilds a table's metadata from an engine's metadata tables: its snapshots, log, references and today's columns. */
record EngineMetadata(Engine engine, TableName table) {
    private record Dated(long id, long millis, List<@Nullable String> row) {}

    TableMetadata load(String fullName, Rows columns, Progress progress) {
        ObjectMapper json = new ObjectMapper();
        EngineTraits.TableQueries queries = engine.profile().traits().queriesAbout(table);
        Schema schema = EngineTypes.schema(engine.dialect(), columns);
        // The references come first, so that a commit in between cannot leave one pointing nowhere.
        Rows references = ofIcebergTable(queries.references(), progress);
        List<Dated> snapshots = dated(engine.query(queries.snapshots(), progress));
        Set<Long> known = snapshots.stream().map(Dated::id).collect(toSet());
        List<Dated> log =
                queries.log().map(sql -> dated(engine.query(sql, progress))).orElse(snapshots);

        // Format 1 asks for no sequence numbers, which engines do not report.
        ObjectNode metadata = json.createObjectNode()
                .put("format-version", 1)
                .put(
                        "table-uuid",
                        UUID.nameUUIDFromBytes(fullName.getBytes(UTF_8)).toString())
                .put("location", fullName)
                .put("last-column-id", schema.highestFieldId());
        metadata.set("schema", parse(json, SchemaParser.toJson(schema)));
        metadata.putArray("partition-spec");
        ArrayNode snapshotNodes = metadata.putArray("snapshots");
        snapshots.forEach(snapshot -> snapshotNodes.add(snapshot(json, snapshot)));
        ObjectNode refs = metadata.putObject("refs");
        for (List<@Nullable String> row : references.rows()) {
            long id = Long.parseLong(String.valueOf(row.get(2)));
            if (known.contains(id)) {
                refs.putObject(String.valueOf(row.get(0)))
                        .put("type", String.valueOf(row.get(1)).toLowerCase(Locale.ROOT))
                        .put("snapshot-id", id);
            }
        }
        if (!refs.has("main") && queries.log().isEmpty() && !snapshots.isEmpty()) {
            refs.putObject("main")
                    .put("type", "branch")
                    .put("snapshot-id", snapshots.get(snapshots.size() - 1).id());
        }
        metadata.put(
                "current-snapshot-id", refs.path("main").path("snapshot-id").asLong(-1));
        ArrayNode logNodes = metadata.putArray("snapshot-log");
        log.stream()
                .filter(entry -> known.contains(entry.id()))
                .forEach(entry ->
                        logNodes.addObject().put("snapshot-id", entry.id()).put("timestamp-ms", entry.millis()));
        metadata.put(
                "last-updated-ms",
                Stream.concat(snapshots.stream(), log.stream())
                        .mapToLong(Dated::millis)
                        .max()
                        .orElse(0));
        return TableMetadataParser.fromJson(fullName, metadata);
    }

    private Rows ofIcebergTable(String sql, Progress progress) {
        try {
            return engine.query(sql, progress);
        } catch (EngineException failure) {
            throw failure.isMissingTable()
                    ? new UserException(
                            table + " has no snapshots in " + engine.profile().label()
                                    + ": it is not an Iceberg table.",
                            "Open an Iceberg table.",
                            failure)
                    : failure;
        }
    }

    private static ObjectNode snapshot(ObjectMapper json, Dated snapshot) {
        List<@Nullable String> row = snapshot.row();
        ObjectNode node = json.createObjectNode()
                .put("snapshot-id", snapshot.id())
                .put("timestamp-ms", snapshot.millis())
                .put("manifest-list", "snapshot " + snapshot.id())
                .put("schema-id", 0);
        Optional.ofNullable(row.get(2)).ifPresent(parent -> node.put("parent-snapshot-id", Long.parseLong(parent)));
        ObjectNode summary = node.putObject("summary");
        parse(json, requireNonNullElse(row.get(4), "{}"))
                .properties()
                .forEach(entry -> summary.put(entry.getKey(), entry.getValue().asText()));
        summary.put("operation", requireNonNullElse(row.get(3), "overwrite"));
        return node;
    }

    private List<Dated> dated(Rows rows) {
        return rows.rows().stream()
                .map(row -> new Dated(
                        Long.parseLong(String.valueOf(row.get(0))),
                        ValueText.moment(String.valueOf(row.get(1)))
                                .orElseThrow(() -> new UserException(
                                        engine.profile().label() + " gave " + row.get(1)
                                                + " as the time of a snapshot of " + table + ".",
                                        ""))
                                .toInstant(ZoneOffset.UTC)
                                .toEpochMilli(),
                        row))
                .sorted(Comparator.comparingLong(Dated::millis))
                .toList();
    }

    private static JsonNode parse(ObjectMapper json, String text) {
        try {
            return json.readTree(text);
        } catch (JsonProcessingException failure) {
            throw UserException.wrap("Cannot read the engine's metadata", "", failure);
        }
    }
}
