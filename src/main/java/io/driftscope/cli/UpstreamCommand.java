package io.driftscope.cli;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.Upstream;
import io.driftscope.cli.option.DbtOption;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Matching;
import io.driftscope.explain.Explainer;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.blame.Authors;
import io.driftscope.question.Question;
import io.driftscope.report.explain.Answer;
import io.driftscope.report.explain.UpstreamText;
import io.driftscope.roles.RoleHints;
import io.driftscope.settings.EngineSettings;
import io.driftscope.table.Comparison;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Policy;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "upstream",
        description = "Rank the tables that a dbt model reads by how much they changed, in the same time and segment.",
        footer = QuestionOptions.REF_HELP)
final class UpstreamCommand implements Runnable {
    private final Services services;
    private final Terminal terminal;

    @Parameters(paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    private String table;

    @Mixin
    private QuestionOptions options;

    @Mixin
    private DbtOption dbt;

    @Mixin
    private OutputOptions output;

    UpstreamCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        AnalysisService sources = services.sources();
        Comparison comparison = options.comparison(sources.tables().apply(table));
        Question question = options.question(comparison);
        RoleHints hints = sources.hints(
                AnalysisSpec.of(comparison, question, new Matching(List.of(), List.of()), options.eventTime()),
                comparison);
        try (TableSession session = sources.open(comparison)) {
            Authors authors =
                    terminal.withProgress(progress -> dbt.authors(session.timeline(), sources.settings(), progress));
            Explanation explanation = terminal.withProgress(progress -> new Explainer(session, authors)
                    .explain(session.diff(comparison, question, progress), 0, hints, progress));
            Upstream upstream = terminal.withProgress(
                    progress -> new Upstream.Tracer(sources.tables(), sources.sessions(), sources.settings())
                            .trace(explanation, authors, progress));
            UpstreamText text = new UpstreamText(upstream);
            Assessment own = terminal.withProgress(progress -> sources.assess(session, explanation.diff(), progress));
            boolean governedInput = upstream.inputs().stream()
                    .flatMap(input -> input.changes().stream())
                    .anyMatch(changes -> EngineSettings.policy(sources.settings(), changes.window())
                            .governed());
            Assessment assessment =
                    governedInput ? own.under(new Policy(own.policy().canonical(), true)) : own;
            Report report = new Report(output, terminal);
            if (report.isJson()) {
                report.json(assessment, explanation.cost(), text::write);
            } else {
                report.say(Answer.of(explanation).text());
                report.grid(text.grid());
                report.end(assessment, explanation.cost());
            }
        }
    }
}
