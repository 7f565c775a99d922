package io.driftscope.cli;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.Assessed;
import io.driftscope.analysis.MetricAnalysis;
import io.driftscope.cli.option.DbtOption;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.report.explain.Answer;
import io.driftscope.report.explain.UpstreamText;
import io.driftscope.services.Services;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "upstream",
        description = "Rank the tables that a dbt model reads by how much they changed, in the same time and segment.",
        footer = QuestionOptions.REF_HELP)
final class UpstreamCommand extends TableCommand implements Runnable {
    @Mixin
    private QuestionOptions options;

    @Mixin
    private DbtOption dbt;

    @Mixin
    private OutputOptions output;

    UpstreamCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    public void run() {
        AnalysisService service = services.analysis();
        Analysis analysis = options.resolve(service, table);
        try (TableSession session = service.open(analysis)) {
            Assessed<MetricAnalysis.WithUpstream> result =
                    terminal.withProgress(progress -> new MetricAnalysis(session, analysis)
                            .upstream(service, dbt.authors(service, session.timeline(), progress), progress));
            UpstreamText text = new UpstreamText(result.value().upstream());
            output.format()
                    .print(
                            Document.of(
                                    result,
                                    text::write,
                                    page -> {
                                        page.say(Answer.of(result.value().explanation())
                                                .text());
                                        page.grid(text.grid());
                                    },
                                    data -> data.grid(text.grid())),
                            terminal);
        }
    }
}
