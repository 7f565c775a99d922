package io.driftscope.cli;

import io.driftscope.catalog.Comparison;
import io.driftscope.evidence.Sources;
import io.driftscope.evidence.bundle.Verifications;
import io.driftscope.workspace.Exhibit;
import io.driftscope.workspace.StoredQuestion;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that make a question into a piece of evidence. */
final class ExhibitOptions {
    @Mixin
    private QuestionOptions question = new QuestionOptions();

    @Mixin
    private MatchingOptions matching = new MatchingOptions();

    @Option(
            names = "--verification",
            paramLabel = "FILE",
            description = "The saved output of \"driftscope verify --format json\" for the same question.")
    private @Nullable Path verification;

    /** The files that it reads. */
    List<Path> inputs() {
        return Optional.ofNullable(verification).stream().toList();
    }

    boolean asks() {
        return question.hasTerms()
                || question.hasVersions()
                || question.eventTime().isPresent()
                || verification != null;
    }

    Exhibit exhibit(String table, Sources sources) {
        Comparison comparison = question.comparison(sources.tables().apply(table));
        return Exhibit.of(
                        StoredQuestion.of(
                                comparison,
                                question.question(comparison),
                                matching.matching(sources.settings(), comparison),
                                question.eventTime()),
                        0,
                        sources.now())
                .verifiedBy(Optional.ofNullable(verification).map(Verifications::read));
    }
}
