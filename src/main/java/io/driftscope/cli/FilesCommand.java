package io.driftscope.cli;

import io.driftscope.cli.option.MatchingOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.VersionOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.question.Question;
import io.driftscope.report.RowGrids;
import io.driftscope.report.RowJson;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.ChangedRows;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.Tolerance;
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
        name = "files",
        description = "Show the data and delete files that were added and removed between two snapshots, by partition.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nExamples:",
            "  driftscope files lake/analytics/orders",
            "  driftscope files lake/analytics/orders --to main~2 --check"
        })
final class FilesCommand implements Runnable {
    private final Services services;
    private final Terminal terminal;

    @Parameters(paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    private String table;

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

    private record Listed(FileDiff files, Cost cost) {}

    FilesCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        OpenTable opened = services.tables().open(table);
        Comparison comparison = versions.comparison(opened, zone.zone());
        Policy policy = EngineSettings.policy(services.settings().load(), comparison);
        RowQuestion question = RowQuestion.of(
                comparison,
                matching.matching(services.settings().load(), comparison),
                Question.countingRows(zone.zone()),
                Tolerance.NONE);
        Listed listed;
        Optional<ChangeSummary> rows;
        try (TableSession session = services.sessions().open(opened)) {
            listed = terminal.withProgress(progress -> session.withRows(
                    zone.zone(), progress, access -> new Listed(FileDiff.of(access, comparison), access.cost())));
            rows = check
                    ? Optional.of(terminal.withProgress(new ChangedRows(session, question)::summarise))
                    : Optional.empty();
        }
        Assessment assessment = Assessment.of(opened).under(policy);
        Report report = new Report(output, terminal);
        Cost cost = rows.map(ChangeSummary::cost).orElse(listed.cost());
        if (report.isJson()) {
            report.json(assessment, cost, json -> {
                RowJson.writeSides(json, comparison);
                RowJson.writeFiles(json, listed.files());
                if (rows.isPresent()) {
                    json.writeNumberField("rows_changed", rows.get().total());
                }
            });
            return;
        }
        report.sides(comparison, zone.zone());
        report.grid(RowGrids.partitions(listed.files()));
        listed.files().notes().forEach(report::say);
        rows.map(RowGrids::rewriteVerdict).ifPresent(report::say);
        report.end(assessment, cost);
    }
}
