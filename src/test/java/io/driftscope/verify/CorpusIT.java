package io.driftscope.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.driftscope.testing.CorpusCase;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The SQL of the corpus's questions, on the engines that wrote its tables. */
@ExtendWith(Engines.Shared.class)
class CorpusIT {
    @TestFactory
    Stream<DynamicTest> enginesAgreeOrWereKnownNotToRead(Engines engines, @TempDir Path home) throws IOException {
        assumeTrue(Files.isDirectory(CorpusCase.CORPUS), "the corpus is not beside this clone");
        Driftscope driftscope = engines.driftscope(home);
        engines.upload(CorpusCase.CORPUS.resolve("warehouse"));
        List<CorpusCase> cases = new ArrayList<>(CorpusCase.ofKind("diff"));
        // One count of row changes for each table, with a key and without.
        Set<String> seen = new HashSet<>();
        CorpusCase.ofKind("changes").stream()
                .sorted(Comparator.comparing(
                        question -> -question.json().at("/expect/updated").asLong()))
                .filter(question -> seen.add(question.table() + question.json().has("key")))
                .forEach(cases::add);
        cases.removeIf(question -> !question.table().startsWith("warehouse/"));
        cases.stream().map(CorpusCase::table).distinct().forEach(table -> {
            String[] names = table.split("/", -1);
            engines.register(
                    names[1],
                    names[2],
                    "s3://lake/" + table + "/metadata/"
                            + driftscope
                                    .wiring()
                                    .tables()
                                    .open(CorpusCase.CORPUS.resolve(table).toString())
                                    .metadataFileName());
        });
        return cases.stream()
                .map(question -> DynamicTest.dynamicTest(
                        question.id(),
                        () -> Engines.NAMES.parallelStream().forEach(engine -> verify(driftscope, question, engine))));
    }

    private static void verify(Driftscope driftscope, CorpusCase question, String engine) {
        List<String> command = new ArrayList<>(List.of(
                "verify",
                CorpusCase.CORPUS.resolve(question.table()).toString(),
                "--engine",
                engine,
                "--format",
                "json"));
        command.addAll(List.of(question.options()));
        if (question.json().path("kind").asText().equals("changes")) {
            command.add("--changes");
            question.json().path("key").forEach(key -> command.addAll(List.of("--key", key.asText())));
        }
        Driftscope.Outcome outcome = driftscope.run(command.toArray(String[]::new));
        if (outcome.status() != 0 && engine.equals("trino")) {
            command.add("--print-sql");
            assertThat(driftscope.run(command.toArray(String[]::new)).flags())
                    .as("%s on Trino: %s", question.id(), Verdicts.account(outcome))
                    .contains("engine-cannot-read");
        } else {
            Verdicts.assertVerified(question.id() + " on " + engine, outcome);
            assertThat(outcome.flags()).as(question.id()).doesNotContain("engine-cannot-read");
        }
    }
}
