package io.driftscope.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A question about a real table, with an answer that another engine computed. */
public record CorpusCase(JsonNode json) {
    /** The corpus is kept beside the project, not in it. */
    public static final Path CORPUS = Path.of("../shared/corpus");

    /** Engines round these differently. */
    private static final Pattern INEXACT = Pattern.compile("avg\\(|/|sum\\((f|score)\\)");

    private static final Pattern SUM_OR_COUNT = Pattern.compile("(sum|count)\\([^/]*\\)");
    private static final BigDecimal ONE_IN_A_MILLION = new BigDecimal("1e-6");

    public static List<CorpusCase> ofKind(String kind) throws IOException {
        try (MappingIterator<JsonNode> lines = new ObjectMapper()
                .readerFor(JsonNode.class)
                .readValues(CORPUS.resolve("cases.jsonl").toFile())) {
            return lines.readAll().stream()
                    .filter(line -> line.path("kind").asText().equals(kind))
                    .map(CorpusCase::new)
                    .toList();
        }
    }

    public String id() {
        return json.path("id").asText();
    }

    public String table() {
        return json.path("table").asText();
    }

    public String[] options() {
        List<String> options = new ArrayList<>();
        Stream.of("from", "to", "where")
                .filter(json::has)
                .forEach(name ->
                        options.addAll(List.of("--" + name, json.path(name).asText())));
        json.path("metrics").forEach(metric -> options.addAll(List.of("--metric", metric.asText())));
        json.path("by").forEach(dimension -> options.addAll(List.of("--by", dimension.asText())));
        return options.toArray(String[]::new);
    }

    public void checkDiff(Driftscope.Outcome outcome) {
        JsonNode expected = json.path("expect");
        if (expected.path("may_refuse").asBoolean() && outcome.status() != 0) {
            assertThat(outcome.refusal()).startsWith("driftscope: ");
            return;
        }
        JsonNode actual = outcome.json();
        checkGroup(expected.path("total"), actual.path("total"));
        if (expected.has("groups")) {
            Map<JsonNode, JsonNode> groups = actual.path("groups")
                    .valueStream()
                    .collect(Collectors.toMap(group -> group.path("key"), group -> group));
            assertThat(groups.keySet()).containsExactlyInAnyOrderElementsOf(expected.findValues("key"));
            expected.path("groups").forEach(group -> checkGroup(group, groups.get(group.path("key"))));
        }
        expected.path("flags").forEach(code -> assertThat(outcome.flags()).contains(code.asText()));
        expected.path("not_flags").forEach(code -> assertThat(outcome.flags()).doesNotContain(code.asText()));
    }

    private void checkGroup(JsonNode expected, JsonNode actual) {
        for (int index = 0; index < json.path("metrics").size(); index++) {
            String metric = json.path("metrics").path(index).asText();
            BigDecimal tolerance = INEXACT.matcher(metric).find() ? ONE_IN_A_MILLION : BigDecimal.ZERO;
            String label = metric + " of " + expected;
            List<BigDecimal> sides = new ArrayList<>();
            int present = 0;
            for (String side : List.of("before", "after")) {
                String wanted = expected.path(side).path(index).textValue();
                String got = actual.path(side).path(index).textValue();
                assertThat(actual.path(side).isNull())
                        .as(label)
                        .isEqualTo(expected.path(side).isNull());
                assertThat(got == null).as(label).isEqualTo(wanted == null);
                BigDecimal value = wanted == null ? BigDecimal.ZERO : new BigDecimal(wanted);
                if (wanted != null) {
                    present++;
                    assertThat(new BigDecimal(got))
                            .as(label)
                            .isCloseTo(value, within(value.abs().multiply(tolerance)));
                }
                sides.add(value);
            }
            String delta = actual.path("delta").path(index).textValue();
            if (present == 2 || SUM_OR_COUNT.matcher(metric).matches()) {
                BigDecimal slack = sides.get(0).abs().add(sides.get(1).abs()).multiply(tolerance);
                assertThat(new BigDecimal(delta))
                        .as(label)
                        .isCloseTo(sides.get(1).subtract(sides.get(0)), within(slack));
            } else {
                assertThat(delta).as(label).isNull();
            }
        }
    }
}
