package io.driftscope.cli.evidence;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.bundle.Baseline;
import io.driftscope.cli.Report;
import io.driftscope.cli.Services;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.compute.metric.Ranking;
import io.driftscope.file.OutputFile;
import io.driftscope.file.OutputKind;
import io.driftscope.report.DiffGrid;
import io.driftscope.report.DiffJson;
import io.driftscope.report.page.Page;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.timeline.References;
import io.driftscope.verify.Assessment;
import java.nio.file.Path;
import java.util.stream.IntStream;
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
        OpenTable opened = services.tables().open(table);
        Comparison comparison = options.atB(opened);
        OutputFile target = services.outputs().file(out, OutputKind.BASELINE);
        try (TableSession session = services.sessions().open(opened)) {
            terminal.withProgress(progress -> Baseline.of(session, comparison, options.question(comparison), progress))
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
        AnalysisService sources = services.sources();
        Baseline baseline = terminal.withProgress(progress -> Baseline.read(file, sources.scratch(), progress));
        OpenTable opened = sources.tables().apply(table);
        try (TableSession session = sources.sessions().open(opened)) {
            MetricDiff diff = terminal.withProgress(progress -> baseline.against(
                    session,
                    new References(opened, baseline.question().question().zone()).resolve(to),
                    sources,
                    progress));
            Assessment assessment = terminal.withProgress(progress -> sources.assess(session, diff, progress));
            Report report = new Report(output, terminal);
            if (report.isJson()) {
                DiffJson.write(diff, assessment, terminal.out());
                return;
            }
            if (report.isCsv()) {
                report.grid(new DiffGrid(
                                diff,
                                IntStream.range(0, diff.measures().size())
                                        .boxed()
                                        .toList())
                        .forPrograms(Ranking.of(diff, 0, Integer.MAX_VALUE)));
            } else {
                report.page(new Page(opened.name(), "", baseline.describe(diff)));
            }
            report.end(assessment, diff.cost());
        }
    }
}
