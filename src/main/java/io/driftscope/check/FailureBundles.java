package io.driftscope.check;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.bundle.StagedBundle;
import io.driftscope.bundle.redaction.Disclosure;
import io.driftscope.duckdb.TimeZones;
import io.driftscope.file.OutputKind;
import io.driftscope.report.Moments;
import io.driftscope.store.Exhibit;
import io.driftscope.store.Investigation;
import io.driftscope.task.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/** Writes the bundle of each failed check into one folder, under a name that replaces no earlier one. */
public record FailureBundles(Path folder, Disclosure disclosure, AnalysisService service) implements CheckRun.Bundler {
    private static final int LONGEST_NAME = 60;

    @Override
    public CheckResult.Written write(String check, AnalysisSpec question, Progress progress) {
        String words =
                check.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        String stem = (words.isEmpty() ? "check" : words.substring(0, Math.min(LONGEST_NAME, words.length()))) + "-"
                + new Moments(TimeZones.UTC).format("uuuuMMdd-HHmmss", service.now());
        Path file = IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> folder.resolve(stem + (n == 1 ? "" : "-" + n) + ".zip"))
                .filter(path -> !Files.exists(path))
                .findFirst()
                .orElseThrow();
        try (StagedBundle draft = StagedBundle.of(
                Investigation.titled("Failed check: " + check).plus(Exhibit.of(question, 0, service.now())),
                disclosure,
                service,
                progress)) {
            return new CheckResult.Written(file, draft.save(service.outputs().file(file, OutputKind.BUNDLE), progress));
        }
    }
}
