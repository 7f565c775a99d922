package io.driftscope.cli;

import io.driftscope.cli.option.EngineOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.compute.TableSession;
import io.driftscope.explain.history.FigureSearch;
import io.driftscope.question.Question;
import io.driftscope.report.Moments;
import io.driftscope.report.explain.FigureSearchText;
import io.driftscope.settings.EngineSettings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.timeline.Instants;
import io.driftscope.verify.Assessment;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "match",
        description = "Find the snapshots in which a metric had the figure that a dashboard showed.",
        footer = {
            "%nExample:",
            "  driftscope match lake/analytics/orders --metric 'sum(net_revenue)' \\",
            "      --period week --figure +6.8%%",
            "%nExit status: 0 found; 1 the metric never had that figure; 2 could not search."
        })
final class MatchCommand implements Callable<Integer> {
    private final Services services;
    private final Terminal terminal;

    @Parameters(paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    private String table;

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
        this.services = services;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        OpenTable opened = services.tables().open(table);
        Comparison comparison = options.atB(opened);
        Question question = options.question(comparison);
        Optional<Instant> time = Optional.ofNullable(when)
                .map(typed -> Instants.parse(
                        typed, question.zone(), comparison.b().moment().orElseGet(services.clock()::instant)));
        try (TableSession session = engine.session(services, comparison, question)) {
            FigureSearch search = terminal.withProgress(
                    progress -> FigureSearch.of(session, comparison, question, figure, time, progress));
            FigureSearchText text = new FigureSearchText(search, new Moments(question.zone()));
            Assessment assessment = Assessment.of(opened)
                    .under(EngineSettings.policy(services.settings().load(), comparison));
            Report report = new Report(output, terminal);
            if (report.isJson()) {
                report.json(assessment, search.cost(), text::write);
            } else {
                report.say(text.sentence());
                report.grid(text.grid());
                report.end(assessment, search.cost());
            }
            return search.matches().isEmpty() ? 1 : 0;
        }
    }
}
