package io.driftscope.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.driftscope.testing.CorpusCase;
import io.driftscope.testing.Driftscope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class CorpusTest {
    @TestFactory
    Stream<DynamicTest> diffAgreesWithTheRecordedAnswers(@TempDir Path home) throws IOException {
        assumeTrue(Files.isDirectory(CorpusCase.CORPUS), "the corpus is not beside this clone");
        Driftscope driftscope = new Driftscope(home);
        return CorpusCase.ofKind("diff").stream()
                .map(question -> DynamicTest.dynamicTest(
                        question.id(),
                        () -> question.checkDiff(
                                driftscope.diff(CorpusCase.CORPUS.resolve(question.table()), question.options()))));
    }
}
