package io.driftscope.cli;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.Assessed;
import io.driftscope.analysis.RowAnalysis;
import io.driftscope.cli.option.MatchingOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.cli.output.Document;
import io.driftscope.cli.output.PageWriter;
import io.driftscope.compute.TableSession;
import io.driftscope.question.Question;
import io.driftscope.report.Grid;
import io.driftscope.report.Moments;
import io.driftscope.report.RowGrids;
import io.driftscope.report.RowJson;
import io.driftscope.rows.LifeTracer;
import io.driftscope.rows.RowLife;
import io.driftscope.services.Services;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Plural;
import io.driftscope.timeline.References;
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
final class LifeCommand extends TableCommand implements Runnable {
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
        super(services, terminal);
    }

    @Override
    public void run() {
        AnalysisService service = services.analysis();
        References references = new References(service.tables().apply(table), zone.zone());
        Version head = references.onItsBranch(to, references.resolve(to));
        Analysis analysis =
                matching.applyTo(service.analysis(new Comparison(head, head), Question.countingRows(zone.zone())));
        Assessed<RowLife> result;
        try (TableSession session = service.open(analysis)) {
            result = terminal.withProgress(
                    progress -> new RowAnalysis(session, analysis).life(head, LifeTracer.typed(values), progress));
        }
        RowLife life = result.value();
        Grid steps = RowGrids.life(life, new Moments(zone.zone()));
        output.format()
                .print(
                        Document.of(
                                result,
                                json -> RowJson.writeLife(json, life),
                                page -> print(life, steps, page),
                                data -> data.grid(steps)),
                        terminal);
    }

    private void print(RowLife life, Grid steps, PageWriter page) {
        if (life.steps().isEmpty()) {
            page.say(life.title() + " is in no snapshot of " + to + ".");
            return;
        }
        page.say(life.title() + ": " + Plural.of(life.steps().size(), "run"));
        page.grid(steps);
        life.steps().stream()
                .filter(step -> step.run().followsGap() && step.run().isWrite())
                .forEach(step -> page.say("The snapshots before "
                        + step.run().end().id() + " have expired, so the row may be older than that run."));
    }
}
