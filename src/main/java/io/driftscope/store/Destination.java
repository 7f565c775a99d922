package io.driftscope.store;

import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.duckdb.TimeZones;
import io.driftscope.question.Question;
import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/**
 * Where the window should go.
 *
 * @param spec its table may also be a warehouse folder or a bundle. If it names no version, the latest change is shown
 * @param hasTerms if not, the terms of the table's last visit are used, or else guessed ones
 * @param hasZone if not, the window keeps its time zone
 */
public record Destination(AnalysisSpec spec, boolean hasTerms, boolean hasZone) {
    public static Destination of(String table) {
        AnalysisSpec.Side side = AnalysisSpec.Side.named(table, Optional.empty());
        return new Destination(AnalysisSpec.of(side, side, Question.countingRows(TimeZones.UTC)), false, false);
    }

    public Destination asking(Question question) {
        return new Destination(spec.asking(question), true, hasZone);
    }

    public String table() {
        return spec.a().table();
    }

    /** The bundle that it names in place of a table, if it does. */
    public Optional<Path> bundle() {
        return Optional.of(new File(table()))
                .filter(file -> table().toLowerCase(Locale.ROOT).endsWith(".zip") && file.isFile())
                .map(File::toPath);
    }
}
