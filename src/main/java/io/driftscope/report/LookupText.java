package io.driftscope.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.compute.metric.JoinCount;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.table.Comparison;
import io.driftscope.table.Lookup;
import io.driftscope.table.Version;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which snapshot of each lookup a comparison reads, for people and for scripts. */
public final class LookupText {
    private LookupText() {}

    /** As in "c = crm.customers on customer_id = c.id". */
    public static String definition(Lookup lookup) {
        return lookup.alias() + " = " + lookup.table().fullName() + " on " + lookup.on()
                + lookup.history()
                        .map(valid ->
                                ", the version valid at " + valid.eventTime().name())
                        .orElse("");
    }

    public static String snapshot(Lookup lookup, ZoneId zone) {
        Version version = lookup.version();
        return (lookup.choice() == Lookup.Choice.EXPIRED
                        ? "expired"
                        : version.committed()
                                .map(time -> version.id() + ", committed " + new Moments(zone).exact(time) + " " + zone)
                                .orElse("empty, before any row"))
                + (lookup.isPinned() ? " (pinned)" : "");
    }

    public static List<String> lines(Comparison comparison, ZoneId zone) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < comparison.b().lookups().size(); i++) {
            Lookup a = comparison.a().lookups().get(i);
            Lookup b = comparison.b().lookups().get(i);
            lines.add("Lookup " + definition(b));
            lines.addAll(
                    a.version().equals(b.version())
                            ? List.of("  A and B: " + snapshot(b, zone))
                            : List.of("  A: " + snapshot(a, zone), "  B: " + snapshot(b, zone)));
        }
        return lines;
    }

    /** Writes the field {@code lookups}, if there are any. */
    public static void write(JsonGenerator json, MetricDiff diff) throws IOException {
        Comparison comparison = diff.comparison();
        if (comparison.b().lookups().isEmpty()) {
            return;
        }
        json.writeArrayFieldStart("lookups");
        for (int i = 0; i < comparison.b().lookups().size(); i++) {
            Lookup lookup = comparison.b().lookups().get(i);
            json.writeStartObject();
            json.writeStringField("alias", lookup.alias());
            json.writeStringField("table", lookup.table().fullName());
            json.writeStringField("on", lookup.on());
            json.writeStringField(
                    "valid_at",
                    lookup.history().map(valid -> valid.eventTime().name()).orElse(null));
            json.writeStringField("from", snapshotId(comparison.a().lookups().get(i)));
            json.writeStringField("to", snapshotId(lookup));
            if (i < diff.facts().joins().size()) {
                writeCounts(json, diff.facts().joins().get(i));
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static @Nullable String snapshotId(Lookup lookup) {
        return lookup.version().snapshot().isPresent() ? lookup.version().id() : null;
    }

    private static void writeCounts(JsonGenerator json, JoinCount count) throws IOException {
        writeSides(json, "unmatched", count.a().unmatched(), count.b().unmatched());
        writeSides(json, "extra_rows", count.a().extra(), count.b().extra());
        Json.writeObjects(json, "repeated_keys", count.repeated(), key -> {
            Json.writeStrings(json, "key", key.values());
            json.writeNumberField("matches", key.matches());
        });
    }

    private static void writeSides(JsonGenerator json, String field, long before, long after) throws IOException {
        json.writeObjectFieldStart(field);
        json.writeNumberField("before", before);
        json.writeNumberField("after", after);
        json.writeEndObject();
    }
}
