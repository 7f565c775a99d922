package io.driftscope.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.CorpusCase;
import io.driftscope.testing.Driftscope;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ExplainCorpusTest {
    @TestFactory
    Stream<DynamicTest> historyAgreesWithTheRecordedAnswers(@TempDir Path home) throws IOException {
        return cases("history", home, (expected, actual) -> {
            assertThat(actual.path("points")
                            .valueStream()
                            .map(point -> point.path("snapshot").asText()))
                    .containsExactlyElementsOf(expected.findValuesAsText("snapshot"));
            assertThat(actual.path("points").valueStream().map(point -> number(point.path("value"))))
                    .containsExactlyElementsOf(expected.findValues("value").stream()
                            .map(ExplainCorpusTest::number)
                            .toList());
        });
    }

    @TestFactory
    Stream<DynamicTest> explainFindsThePlantedCausesAndSegments(@TempDir Path home) throws IOException {
        return cases("explain", home, (expected, actual) -> {
            Map<String, BigDecimal> causes = amounts(expected.path("causes"));
            assertThat(amounts(actual.path("causes"))).isEqualTo(causes);
            assertThat(number(actual.path("delta")))
                    .isEqualByComparingTo(causes.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add));
            if (expected.has("segment")) {
                assertThat(actual.at("/segments/0/where")).isEqualTo(expected.path("segment"));
            } else if (causes.keySet().equals(Set.of("new"))) {
                assertThat(actual.path("segments")).isEmpty();
            }
        });
    }

    private static Stream<DynamicTest> cases(String kind, Path home, BiConsumer<JsonNode, JsonNode> check)
            throws IOException {
        assumeTrue(Files.isDirectory(CorpusCase.CORPUS), "the corpus is not beside this clone");
        Driftscope driftscope = new Driftscope(home);
        return CorpusCase.ofKind(kind).stream()
                .map(question -> DynamicTest.dynamicTest(question.id(), () -> {
                    List<String> arguments = new ArrayList<>(List.of(
                            kind, CorpusCase.CORPUS.resolve(question.table()).toString(), "--format", "json"));
                    arguments.addAll(List.of(question.options()));
                    if (!arguments.contains("--key")) {
                        question.json()
                                .path("key")
                                .forEach(column -> arguments.addAll(List.of("--key", column.asText())));
                    }
                    if (question.json().has("time")) {
                        arguments.addAll(
                                List.of("--time", question.json().path("time").asText()));
                    }
                    check.accept(
                            question.json().path("expect"),
                            driftscope.run(arguments.toArray(String[]::new)).json());
                }));
    }

    private static Map<String, BigDecimal> amounts(JsonNode causes) {
        return causes.propertyStream()
                .filter(cause -> number(cause.getValue()).signum() != 0)
                .collect(toMap(Map.Entry::getKey, cause -> number(cause.getValue())));
    }

    private static BigDecimal number(JsonNode text) {
        return new BigDecimal(text.asText()).stripTrailingZeros();
    }
}
