package io.driftscope.cli;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.Version;
import io.driftscope.diff.Matching;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.Moments;
import io.driftscope.evidence.RowGrids;
import io.driftscope.evidence.RowJson;
import io.driftscope.rows.LifeTracer;
import io.driftscope.rows.RowLife;
import io.driftscope.task.Plural;
import io.driftscope.timeline.References;
import io.driftscope.verify.Assessment;
import io.driftscope.workspace.EngineSettings;
import io.driftscope.workspace.Settings;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.SnapshotRef;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "life",
        description = "Show every run that inserted, changed or deleted one row, newest first.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nExamples:",
            "  driftscope life lake/analytics/orders --key order_id 1000123",
            "  driftscope life prod.sales.lines --key order_id --key line 1000123 2"
        })
final class LifeCommand implements Runnable {
    private final Services services;
    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    private String table;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "VALUE",
            description = "The key's value, one for each of its columns. \\N stands for NULL.")
    private List<String> values = new ArrayList<>();

    @Option(names = "--to", paramLabel = "REF", description = "Follow the runs up to this version. Default: main.")
    private String to = SnapshotRef.MAIN_BRANCH;

    @Mixin
    private MatchingOptions matching;

    @Mixin
    private ZoneOption zone;

    @Mixin
    private OutputOptions output;

    LifeCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        OpenTable opened = services.tables().open(table);
        References references = new References(opened, zone.zone());
        Version head = references.onItsBranch(to, references.resolve(to));
        Settings settings = services.settings().load();
        Comparison itself = new Comparison(head, head);
        Matching chosen = matching.matching(settings, itself);
        RowLife life;
        try (TableSession session = services.sessions().open(opened)) {
            life = terminal.withProgress(progress -> session.withRows(
                    zone.zone(),
                    progress,
                    access -> new LifeTracer(access, head, chosen, LifeTracer.typed(values)).trace()));
        }
        Report report = new Report(output, terminal);
        Assessment assessment =
                Assessment.ofRows(itself, life.facts(), life.key(), 0).under(EngineSettings.policy(settings, itself));
        if (report.isJson()) {
            report.json(assessment, life.cost(), json -> RowJson.writeLife(json, life));
            return;
        }
        report.say(life.title()
                + (life.steps().isEmpty()
                        ? " is in no snapshot of " + to + "."
                        : ": " + Plural.of(life.steps().size(), "run")));
        if (!life.steps().isEmpty() || report.isCsv()) {
            report.grid(RowGrids.life(life, new Moments(zone.zone())));
        }
        report.end(assessment, life.cost());
    }
}
