package io.driftscope.cli;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.Assessed;
import io.driftscope.analysis.RowAnalysis;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.VersionOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.report.Grid;
import io.driftscope.report.Json;
import io.driftscope.report.RowGrids;
import io.driftscope.report.RowJson;
import io.driftscope.rows.SchemaDiff;
import io.driftscope.scan.Inventory;
import io.driftscope.services.Services;
import io.driftscope.table.Comparison;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "schema",
        description = "Show the columns, partition specs and sort orders of two snapshots side by side.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nExamples:",
            "  driftscope schema lake/analytics/orders --from main~30",
            "  driftscope schema lake/analytics/orders --profile"
        })
final class SchemaCommand extends TableCommand implements Runnable {
    @Mixin
    private VersionOptions versions;

    @Option(
            names = "--profile",
            description =
                    "Add each column's NULLs, distinct values, minimum and maximum. Reads both snapshots in full.")
    private boolean profiled;

    @Mixin
    private ZoneOption zone;

    @Mixin
    private OutputOptions output;

    SchemaCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    public void run() {
        AnalysisService service = services.analysis();
        Analysis analysis = versions.resolve(service, table, zone.zone());
        Assessed<RowAnalysis.Columns> result;
        try (TableSession session = service.open(analysis)) {
            result = terminal.withProgress(progress -> new RowAnalysis(session, analysis).columns(profiled, progress));
        }
        Comparison comparison = analysis.comparison();
        RowAnalysis.Columns found = result.value();
        SchemaDiff schema = found.schema();
        Json.Content fields = json -> {
            RowJson.writeSides(json, comparison);
            RowJson.writeSchema(json, schema, found.files());
            if (found.profile().isPresent()) {
                RowJson.writeProfile(json, found.profile().get());
            }
        };
        Grid columns = RowGrids.schema(schema.lines());
        Optional<Grid> profile = found.profile().map(RowGrids::profile);
        output.format()
                .print(
                        Document.of(
                                result,
                                fields,
                                page -> {
                                    page.sides(comparison, zone.zone());
                                    page.grid(columns);
                                    page.say("Partitioned by: "
                                            + RowGrids.layout(found.files(), Inventory::partitionSpecs));
                                    page.say("Sorted by: " + RowGrids.layout(found.files(), Inventory::sortOrders));
                                    RowGrids.newerSchema(schema).ifPresent(page::say);
                                    profile.ifPresent(page::grid);
                                },
                                data -> data.grid(profile.orElse(columns))),
                        terminal);
    }
}
