package io.driftscope.cli.evidence;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.Assessed;
import io.driftscope.analysis.MetricAnalysis;
import io.driftscope.bundle.Baseline;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.file.OutputFile;
import io.driftscope.file.OutputKind;
import io.driftscope.report.DiffGrid;
import io.driftscope.report.DiffJson;
import io.driftscope.report.page.Page;
import io.driftscope.services.Services;
import io.driftscope.table.OpenTable;
import io.driftscope.timeline.References;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "baseline",
        description = "Store a question's aggregates, and compare with them after a rebuild or expiry.",
        synopsisSubcommandLabel = "COMMAND")
public final class BaselineCommand {
    private final Services services;
    private final Terminal terminal;

    public BaselineCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Command(name = "save", description = "Store the figures at --to.", footer = QuestionOptions.REF_HELP)
    void save(
            @Parameters(paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP) String table,
            @Mixin QuestionOptions options,
            @Option(names = "--out", required = true, paramLabel = "FILE.json", description = "Where to store them.")
                    Path out) {
        AnalysisService service = services.analysis();
        Analysis analysis = options.resolveB(service, table);
        OutputFile target = services.outputs().file(out, OutputKind.BASELINE);
        try (TableSession session = service.open(analysis)) {
            terminal.withProgress(progress -> Baseline.of(session, analysis, progress))
                    .save(target);
        }
        terminal.err().println("Wrote " + out + ".");
    }

    @Command(name = "diff", description = "Ask a baseline's or a bundle's question again, with its figures as A.")
    void diff(
            @Parameters(paramLabel = "FILE", description = "A baseline, or a bundle.") Path file,
            @Parameters(paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP) String table,
            @Option(
                            names = "--to",
                            paramLabel = "REF",
                            defaultValue = "main",
                            description = "Version B. Default: main.")
                    String to,
            @Mixin OutputOptions output) {
        AnalysisService service = services.analysis();
        Baseline baseline = terminal.withProgress(progress -> Baseline.read(file, service.sandboxes(), progress));
        OpenTable opened = service.tables().apply(table);
        try (TableSession session = service.open(opened)) {
            MetricDiff diff = terminal.withProgress(progress -> baseline.against(
                    session,
                    new References(opened, baseline.question().question().zone()).resolve(to),
                    service,
                    progress));
            Assessed<MetricDiff> result = terminal.withProgress(
                    progress -> new MetricAnalysis(session, service.analysis(diff.comparison(), diff.question()))
                            .assess(diff, progress));
            output.format()
                    .print(
                            Document.of(
                                    result,
                                    new DiffJson(diff),
                                    page -> page.page(new Page(opened.name(), "", baseline.describe(diff))),
                                    data -> data.grid(DiffGrid.forPrograms(diff, Integer.MAX_VALUE))),
                            terminal);
        }
    }
}
