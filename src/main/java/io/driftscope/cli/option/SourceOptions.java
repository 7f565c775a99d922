package io.driftscope.cli.option;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.scd2.SourceTable;
import io.driftscope.table.Scd2Mapping;
import io.driftscope.table.Scd2Setup;
import io.driftscope.task.UserException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a history table's source, and say how the table follows it. */
public final class SourceOptions {

    @Option(
            names = "--source",
            paramLabel = "TABLE",
            description = "The table that the snapshot records. Default: the saved source.")
    private @Nullable String source;

    @Option(
            names = "--source-at",
            paramLabel = "REF",
            description =
                    "The source's snapshot, such as main. Default: last-run, the one that the table's last run saw.")
    private @Nullable String sourceAt;

    @Option(
            names = "--map",
            paramLabel = "SOURCE_COLUMN=COLUMN",
            description = "A column that the source calls differently; repeat for more.")
    private List<String> mapped = new ArrayList<>();

    @Option(
            names = "--tracked",
            paramLabel = "COLUMN",
            description =
                    "A column whose changes must make a version; repeat for more. Default: dbt's check_cols, else all but updated_at.")
    private List<String> tracked = new ArrayList<>();

    @Option(
            names = "--updated-at",
            paramLabel = "COLUMN",
            description =
                    "When the source says that a row changed. Default: dbt's updated_at, else a column named like it.")
    private @Nullable String updatedAt;

    public Scd2Setup setup() {
        return new Scd2Setup(
                Scd2Mapping.NONE,
                Optional.ofNullable(updatedAt),
                tracked,
                Optional.ofNullable(source),
                VersionOptions.mapping(mapped));
    }

    public Optional<SourceTable> open(KnownScd2Table history, AnalysisService service, ZoneId zone) {
        if (history.setup().source().isEmpty() && (sourceAt != null || !mapped.isEmpty())) {
            throw new UserException("--source-at and --map need --source.", "");
        }
        return history.source(service.tables(), Optional.ofNullable(sourceAt), zone);
    }
}
