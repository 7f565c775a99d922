package io.driftscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.CorpusCase;
import io.driftscope.testing.Driftscope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ChangesCorpusTest {
    @TestFactory
    Stream<DynamicTest> changesAgreeWithTheRecordedCounts(@TempDir Path home) throws IOException {
        assumeTrue(Files.isDirectory(CorpusCase.CORPUS), "the corpus is not beside this clone");
        Driftscope driftscope = new Driftscope(home);
        return CorpusCase.ofKind("changes").stream()
                .map(question -> DynamicTest.dynamicTest(question.id(), () -> {
                    List<String> arguments = new ArrayList<>(List.of(
                            "changes",
                            CorpusCase.CORPUS.resolve(question.table()).toString(),
                            "--format",
                            "json"));
                    arguments.addAll(List.of(question.options()));
                    question.json().path("key").forEach(column -> arguments.addAll(List.of("--key", column.asText())));
                    Driftscope.Outcome outcome = driftscope.run(arguments.toArray(String[]::new));
                    if (question.json().at("/expect/may_refuse").asBoolean() && outcome.status() != 0) {
                        assertThat(outcome.refusal()).startsWith("driftscope: ");
                        return;
                    }
                    JsonNode actual = outcome.json();
                    for (String kind : List.of("inserted", "deleted", "updated")) {
                        assertThat(actual.get(kind))
                                .as(kind)
                                .isEqualTo(question.json().path("expect").get(kind));
                    }
                }));
    }
}
