package io.driftscope.store;

import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.RowOptions;
import io.driftscope.question.Question;
import java.io.File;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;

/**
 * Where the window should go. What is absent is remembered or guessed.
 *
 * @param table a reference to a table or to a warehouse folder
 * @param whole stands for the rest, where the question has lookups, instants of validity or a second table
 * @param rowOptions hold for the question, whether that is given, remembered or guessed
 */
public record Destination(
        String table,
        Optional<String> from,
        Optional<String> to,
        Optional<Question> question,
        Optional<ZoneId> zone,
        Optional<AnalysisSpec> whole,
        RowOptions rowOptions) {
    public Destination(
            String table,
            Optional<String> from,
            Optional<String> to,
            Optional<Question> question,
            Optional<ZoneId> zone) {
        this(table, from, to, question, zone, Optional.empty(), RowOptions.NONE);
    }

    public static Destination of(String table) {
        return new Destination(table, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** The bundle that it names in place of a table, if it does. */
    public Optional<Path> bundle() {
        return Optional.of(new File(table))
                .filter(file -> table.toLowerCase(Locale.ROOT).endsWith(".zip") && file.isFile())
                .map(File::toPath);
    }
}
