package io.driftscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.testing.CorpusCase;
import io.driftscope.testing.Driftscope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class Scd2CorpusTest {
    @TempDir
    Path home;

    @BeforeEach
    void needsTheCorpus() {
        assumeTrue(Files.isDirectory(CorpusCase.CORPUS), "the corpus is not beside this clone");
    }

    @TestFactory
    Stream<DynamicTest> auditsFindThePlantedFaults() throws IOException {
        return CorpusCase.ofKind("scd2-audit").stream()
                .map(question -> DynamicTest.dynamicTest(question.id(), () -> {
                    List<String> options = new ArrayList<>(List.of(
                            "--source",
                            CorpusCase.CORPUS
                                    .resolve(question.json().path("source").asText())
                                    .toString()));
                    question.json().path("key").forEach(key -> options.addAll(List.of("--key", key.asText())));
                    Driftscope.Outcome outcome = run("audit", question, options);
                    JsonNode keys = new ObjectMapper().readTree(outcome.out()).path("keys");

                    assertThat(outcome.status()).isEqualTo(1);
                    question.json()
                            .path("expect")
                            .path("keys")
                            .properties()
                            .forEach(fault -> assertThat(keys.path(fault.getKey()))
                                    .as(fault.getKey())
                                    .isEqualTo(fault.getValue()));
                }));
    }

    @TestFactory
    Stream<DynamicTest> diffsAgreeWithTheRecordedAnswers() throws IOException {
        return CorpusCase.ofKind("scd2-diff").stream()
                .map(question -> DynamicTest.dynamicTest(
                        question.id(), () -> question.checkDiff(run("diff", question, List.of(question.options())))));
    }

    private Driftscope.Outcome run(String command, CorpusCase question, List<String> options) {
        return new Driftscope(home)
                .run(Stream.concat(
                                Stream.of(
                                        "scd2",
                                        command,
                                        CorpusCase.CORPUS
                                                .resolve(question.table())
                                                .toString(),
                                        "--format",
                                        "json"),
                                options.stream())
                        .toArray(String[]::new));
    }
}
