package io.driftscope.cli;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.Assessed;
import io.driftscope.analysis.RowAnalysis;
import io.driftscope.cli.option.MatchingOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.VersionOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.report.Json;
import io.driftscope.report.RowGrids;
import io.driftscope.report.RowJson;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.FileDiff;
import io.driftscope.services.Services;
import io.driftscope.table.Comparison;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "files",
        description = "Show the data and delete files that were added and removed between two snapshots, by partition.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nExamples:",
            "  driftscope files lake/analytics/orders",
            "  driftscope files lake/analytics/orders --to main~2 --check"
        })
final class FilesCommand extends TableCommand implements Runnable {
    @Mixin
    private VersionOptions versions;

    @Option(names = "--check", description = "Read the files that differ, and say whether any row changed.")
    private boolean check;

    @Mixin
    private MatchingOptions matching;

    @Mixin
    private ZoneOption zone;

    @Mixin
    private OutputOptions output;

    FilesCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    public void run() {
        AnalysisService service = services.analysis();
        Analysis analysis = matching.applyTo(versions.resolve(service, table, zone.zone()));
        Assessed<RowAnalysis.CheckedFiles> result;
        try (TableSession session = service.open(analysis)) {
            RowAnalysis listing = new RowAnalysis(session, analysis);
            result = terminal.withProgress(check ? listing::checkedFiles : listing::files);
        }
        Comparison comparison = analysis.comparison();
        FileDiff files = result.value().files();
        Optional<ChangeSummary> rows = result.value().rows();
        Json.Content fields = json -> {
            RowJson.writeSides(json, comparison);
            RowJson.writeFiles(json, files);
            if (rows.isPresent()) {
                json.writeNumberField("rows_changed", rows.get().total());
            }
        };
        output.format()
                .print(
                        Document.of(
                                result,
                                fields,
                                page -> {
                                    page.sides(comparison, zone.zone());
                                    page.grid(RowGrids.partitions(files));
                                    files.notes().forEach(page::say);
                                    rows.map(RowGrids::rewriteVerdict).ifPresent(page::say);
                                },
                                data -> data.grid(RowGrids.partitions(files))),
                        terminal);
    }
}
