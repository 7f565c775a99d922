package io.driftscope.report.export;

import io.driftscope.task.UserException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of file that rows are exported to. */
public enum ExportFormat {
    CSV("CSV", "csv"),
    PARQUET("Parquet", "parquet"),
    JSON_LINES("JSON Lines", "jsonl", "ndjson"),
    XLSX("Excel", "xlsx");

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> extensions;

    ExportFormat(String title, String... extensions) {
        this.title = title;
        this.extensions = List.of(extensions);
    }

    public String title() {
        return title;
    }

    public String extension() {
        return extensions.get(0);
    }

    public static Optional<ExportFormat> find(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> format.extensions.stream().anyMatch(ending -> name.endsWith("." + ending)))
                .findFirst();
    }

    public static ExportFormat of(Path file) {
        return find(file)
                .orElseThrow(() -> new UserException(
                        "Cannot tell the format of " + file + " from its name.",
                        "End it in .csv, .parquet, .jsonl or .xlsx."));
    }
}
