package io.driftscope.cli;

import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.VersionOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.report.RowGrids;
import io.driftscope.report.RowJson;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.Profile;
import io.driftscope.rows.SchemaDiff;
import io.driftscope.scan.Inventory;
import io.driftscope.settings.EngineSettings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Policy;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "schema",
        description = "Show the columns, partition specs and sort orders of two snapshots side by side.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nExamples:",
            "  driftscope schema lake/analytics/orders --from main~30",
            "  driftscope schema lake/analytics/orders --profile"
        })
final class SchemaCommand implements Runnable {
    private final Services services;
    private final Terminal terminal;

    @Parameters(paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    private String table;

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

    private record Found(FileDiff files, Optional<Profile> profile, Cost cost) {}

    SchemaCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        OpenTable opened = services.tables().open(table);
        Comparison comparison = versions.comparison(opened, zone.zone());
        Policy policy = EngineSettings.policy(services.settings().load(), comparison);
        SchemaDiff schema = SchemaDiff.of(comparison);
        Found found;
        try (TableSession session = services.sessions().open(opened)) {
            found = terminal.withProgress(progress -> session.withRows(
                    zone.zone(),
                    progress,
                    access -> new Found(
                            FileDiff.of(access, comparison),
                            profiled ? Optional.of(Profile.of(access, comparison)) : Optional.empty(),
                            access.cost())));
        }
        Assessment assessment = Assessment.of(opened).under(policy);
        Report report = new Report(output, terminal);
        if (report.isJson()) {
            report.json(assessment, found.cost(), json -> {
                RowJson.writeSides(json, comparison);
                RowJson.writeSchema(json, schema, found.files());
                if (found.profile().isPresent()) {
                    RowJson.writeProfile(json, found.profile().get());
                }
            });
            return;
        }
        report.sides(comparison, zone.zone());
        // A CSV file holds one table.
        if (!(report.isCsv() && profiled)) {
            report.grid(RowGrids.schema(schema.lines()));
        }
        report.say("Partitioned by: " + RowGrids.layout(found.files(), Inventory::partitionSpecs));
        report.say("Sorted by: " + RowGrids.layout(found.files(), Inventory::sortOrders));
        RowGrids.newerSchema(schema).ifPresent(report::say);
        found.profile().map(RowGrids::profile).ifPresent(report::grid);
        report.end(assessment, found.cost());
    }
}
