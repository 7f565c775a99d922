package io.driftscope.cli.option;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.bundle.Verifications;
import io.driftscope.store.Exhibit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that make a question into a piece of evidence. */
public final class ExhibitOptions {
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
    public List<Path> inputs() {
        return Optional.ofNullable(verification).stream().toList();
    }

    public boolean asks() {
        return question.areGiven() || verification != null;
    }

    public Exhibit exhibit(String table, AnalysisService service) {
        Analysis analysis = matching.applyTo(question.resolve(service, table));
        // The pin keeps today's key, whatever the settings say later.
        return Exhibit.of(analysis.with(analysis.options().matching()).pinned(), 0, service.now())
                .verifiedBy(Optional.ofNullable(verification).map(Verifications::read));
    }
}
