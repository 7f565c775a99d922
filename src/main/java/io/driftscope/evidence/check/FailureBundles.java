package io.driftscope.evidence.check;

import io.driftscope.duckdb.TimeZones;
import io.driftscope.evidence.Moments;
import io.driftscope.evidence.Sources;
import io.driftscope.evidence.bundle.Disclosure;
import io.driftscope.evidence.bundle.Draft;
import io.driftscope.task.Progress;
import io.driftscope.workspace.Exhibit;
import io.driftscope.workspace.Investigation;
import io.driftscope.workspace.OutputKind;
import io.driftscope.workspace.StoredQuestion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/** Writes the bundle of each failed check into one folder, under a name that replaces no earlier one. */
public record FailureBundles(Path folder, Disclosure disclosure, Sources sources) implements CheckRun.Bundler {
    private static final int LONGEST_NAME = 60;

    @Override
    public CheckResult.Written write(String check, StoredQuestion question, Progress progress) {
        String words =
                check.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        String stem = (words.isEmpty() ? "check" : words.substring(0, Math.min(LONGEST_NAME, words.length()))) + "-"
                + new Moments(TimeZones.UTC).format("uuuuMMdd-HHmmss", sources.now());
        Path file = IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> folder.resolve(stem + (n == 1 ? "" : "-" + n) + ".zip"))
                .filter(path -> !Files.exists(path))
                .findFirst()
                .orElseThrow();
        try (Draft draft = Draft.of(
                Investigation.titled("Failed check: " + check).plus(Exhibit.of(question, 0, sources.now())),
                disclosure,
                sources,
                progress)) {
            return new CheckResult.Written(file, draft.save(sources.outputs().file(file, OutputKind.BUNDLE), progress));
        }
    }
}
