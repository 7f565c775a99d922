package io.driftscope.cli;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.Assessed;
import io.driftscope.analysis.MetricAnalysis;
import io.driftscope.cli.option.EngineOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.explain.history.FigureSearch;
import io.driftscope.report.Moments;
import io.driftscope.report.explain.FigureSearchText;
import io.driftscope.services.Services;
import io.driftscope.timeline.Instants;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "match",
        description = "Find the snapshots in which a metric had the figure that a dashboard showed.",
        footer = {
            "%nExample:",
            "  driftscope match lake/analytics/orders --metric 'sum(net_revenue)' \\",
            "      --period week --figure +6.8%%",
            "%nExit status: 0 found; 1 the metric never had that figure; 2 could not search."
        })
final class MatchCommand extends TableCommand implements Callable<Integer> {
    @Option(
            names = "--figure",
            required = true,
            paramLabel = "TEXT",
            description = "As it was shown: +6.8%%, 1.28M or 1,284,310. Its digits set the precision.")
    private String figure = "";

    @Option(
            names = "--when",
            paramLabel = "TIME",
            description = "About when it was seen, to choose among several matches.")
    private @Nullable String when;

    @Mixin
    private QuestionOptions options;

    @Mixin
    private EngineOptions engine;

    @Mixin
    private OutputOptions output;

    MatchCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    public Integer call() {
        AnalysisService service = services.analysis();
        Analysis analysis = options.resolveB(service, table);
        ZoneId zone = analysis.question().zone();
        Optional<Instant> time = Optional.ofNullable(when)
                .map(typed -> Instants.parse(
                        typed, zone, analysis.comparison().b().moment().orElse(service.now())));
        try (TableSession session = engine.session(services, analysis.comparison(), analysis.question())) {
            Assessed<FigureSearch> search = terminal.withProgress(
                    progress -> new MetricAnalysis(session, analysis).find(figure, time, progress));
            FigureSearchText text = new FigureSearchText(search.value(), new Moments(zone));
            output.format()
                    .print(
                            Document.of(
                                    search,
                                    text::write,
                                    page -> {
                                        page.say(text.sentence());
                                        page.grid(text.grid());
                                    },
                                    data -> data.grid(text.grid())),
                            terminal);
            return search.value().matches().isEmpty() ? 1 : 0;
        }
    }
}
