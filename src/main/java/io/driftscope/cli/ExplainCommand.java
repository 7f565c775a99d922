package io.driftscope.cli;

import io.driftscope.analysis.RowOptions;
import io.driftscope.cli.option.DbtOption;
import io.driftscope.cli.option.EngineOptions;
import io.driftscope.cli.option.MatchingOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.compute.TableSession;
import io.driftscope.explain.Explainer;
import io.driftscope.explain.Explanation;
import io.driftscope.question.Question;
import io.driftscope.report.Figures;
import io.driftscope.report.explain.ExplanationGrids;
import io.driftscope.report.explain.ExplanationJson;
import io.driftscope.report.explain.JobLinks;
import io.driftscope.roles.RoleHints;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Assessor;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say why a metric moved: its causes, where they sit, and the commits and jobs behind them.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nWith --by, the causes are given for each group, and segments are sought in those dimensions only.",
            "%nExamples:",
            "  driftscope explain lake/analytics/orders --from 13:10 --to 13:40 \\",
            "      --metric 'sum(net_revenue)'",
            "  driftscope explain lake/analytics/orders --metric 'avg(net_revenue)' \\",
            "      --key order_id --time order_date --dbt target --format json"
        })
final class ExplainCommand implements Runnable {
    private final Services services;
    private final Terminal terminal;

    @Parameters(paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    private String table;

    @Mixin
    private QuestionOptions question;

    @Mixin
    private MatchingOptions matching;

    @Mixin
    private DbtOption dbt;

    @Mixin
    private EngineOptions engine;

    @Mixin
    private OutputOptions output;

    ExplainCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        OpenTable opened = services.tables().open(table);
        Comparison comparison = question.comparison(opened);
        Settings settings = services.settings().load();
        JobLinks links = JobLinks.of(settings, opened);
        RowOptions rows = new RowOptions(matching.matching(settings, comparison), question.eventTime())
                .resolve(settings, comparison, question.question(comparison));
        RoleHints hints = new RoleHints(
                rows.matching().key(), rows.eventTime(), rows.matching().ignored(), question.hasDimensions());
        List<String> metrics = question.question(comparison).metrics();
        if (metrics.size() > 1) {
            terminal.err().println("Only the first metric is explained: " + Figures.printable(metrics.get(0)));
        }
        Explanation explanation;
        Assessment assessment;
        try (TableSession session = engine.session(services, comparison, question.question(comparison))) {
            explanation = terminal.withProgress(progress -> new Explainer(
                            session, dbt.authors(session.timeline(), settings, progress))
                    .explain(
                            session.diff(
                                    comparison,
                                    question.question(comparison).with(Question.Part.METRIC, metrics.subList(0, 1)),
                                    progress),
                            0,
                            hints,
                            progress));
            assessment = terminal.withProgress(progress -> Assessor.assess(
                    session, explanation.diff(), EngineSettings.policy(settings, comparison), progress));
        }
        Report report = new Report(output, terminal);

        if (report.isJson()) {
            report.json(assessment, explanation.cost(), new ExplanationJson(explanation, links));
            return;
        }
        if (report.isCsv()) {
            report.grid(new ExplanationGrids(explanation).forPrograms());
            explanation.notes().forEach(note -> terminal.err().println(Figures.printable(note)));
        } else {
            new ExplanationPrinter(explanation, links, report).print();
        }
        report.end(assessment, explanation.cost());
    }
}
