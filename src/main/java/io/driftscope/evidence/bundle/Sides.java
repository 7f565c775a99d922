package io.driftscope.evidence.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Version;
import io.driftscope.evidence.Moments;
import io.driftscope.evidence.scd2.HistoryGrids;
import io.driftscope.rows.SchemaDiff;
import io.driftscope.secrets.CredentialMask;
import io.driftscope.secrets.SecretValues;
import io.driftscope.workspace.StoredJson;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;

/** What a bundle tells of A and B themselves. It lists no data file, as paths and bounds hold values. */
final class Sides {
    private Sides() {}

    static Manifest.Side of(Version version, Schema schema, Disclosure disclosure, Censor censor) {
        JsonNode fields =
                StoredJson.read("the schema", SchemaParser.toJson(schema).getBytes(UTF_8), JsonNode.class);
        if (!disclosure.dropped().isEmpty()) {
            strip(fields);
        }
        return new Manifest.Side(
                address(version.table().fullName()),
                version.table().metadata().uuid(),
                address(version.table().metadataLocation()),
                version.snapshot().isPresent() ? version.id() : null,
                version.committed().map(Instant::toString).orElse(null),
                version.snapshot()
                        .map(snapshot -> censor.apply(summary(snapshot, disclosure)))
                        .orElse(Map.of()),
                fields);
    }

    /** A default is a value of its column, and a comment may give examples. */
    private static void strip(JsonNode node) {
        if (node instanceof ObjectNode field) {
            field.remove(List.of("initial-default", "write-default", "doc"));
        }
        node.forEach(Sides::strip);
    }

    static String address(String location) {
        return CredentialMask.inAddresses(location);
    }

    /** Without secrets and, where anything is withheld, without the entries that name partitions. */
    static Map<String, String> summary(Snapshot snapshot, Disclosure disclosure) {
        Map<String, String> summary =
                new TreeMap<>(CredentialMask.inProperties(Objects.requireNonNullElse(snapshot.summary(), Map.of())));
        summary.entrySet()
                .removeIf(entry -> SecretValues.isExposed(entry.getKey(), entry.getValue())
                        || (disclosure.withholds() && entry.getKey().startsWith("partitions.")));
        Optional.ofNullable(snapshot.operation()).ifPresent(operation -> summary.put("operation", operation));
        return summary;
    }

    static String describe(Version version, ZoneId zone) {
        Moments moments = new Moments(zone);
        return version.validity()
                .map(valid ->
                        "The rows valid at " + HistoryGrids.exact(valid.at(), moments) + " " + zone + ", in snapshot ")
                .orElse("Snapshot ")
                .transform(lead -> version.committed()
                        .map(time -> lead + version.id() + ", committed " + moments.exact(time) + " " + zone)
                        .orElse("The empty table, before any row"));
    }

    static Map<String, String> formerNames(Comparison comparison) {
        Map<String, String> names = new TreeMap<>();
        SchemaDiff.of(comparison).lines().stream()
                .filter(line -> line.depth() == 0)
                .forEach(line -> line.a()
                        .ifPresent(a -> line.b()
                                .filter(b -> !b.name().equals(a.name()))
                                .ifPresent(b -> names.put(a.name(), b.name()))));
        return names;
    }
}
