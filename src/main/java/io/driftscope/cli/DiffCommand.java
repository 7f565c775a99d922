package io.driftscope.cli;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.Assessed;
import io.driftscope.analysis.MetricAnalysis;
import io.driftscope.cli.option.EngineOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.cli.output.PageWriter;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.compute.metric.Ranking;
import io.driftscope.report.DiffGrid;
import io.driftscope.report.DiffJson;
import io.driftscope.services.Services;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        description = "Show how metrics changed between two snapshots, in total and by dimension.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nExamples:",
            "  driftscope diff lake/analytics/orders",
            "  driftscope diff lake/analytics/orders --from 13:10 --to 13:40 \\",
            "      --metric 'sum(net_revenue)' --by country",
            "  driftscope diff lake/analytics/orders --from day_close --format json \\",
            "      --metric 'avg(net_revenue)' --by channel --where \"country = 'BR'\""
        })
public class DiffCommand extends TableCommand implements Runnable {
    private static final int GROUPS_ON_A_SCREEN = 30;

    @Mixin
    private QuestionOptions question;

    @Mixin
    private EngineOptions engine;

    @Mixin
    private OutputOptions output;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "Fold all but the N largest changes into one line; 0 folds none. Default: 30 for the table"
                    + " format, else 0. JSON always lists every group.")
    private @Nullable Integer top;

    @Option(
            names = "--deltas-only",
            description = "Read only the files that differ, and leave out the values before and after. For sums and"
                    + " counts.")
    private boolean deltasOnly;

    public DiffCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    public void run() {
        int limit = Objects.requireNonNullElse(top, output.format().isForScreen() ? GROUPS_ON_A_SCREEN : 0);
        if (limit < 0) {
            throw new UserException("--top cannot be negative.", "Use 0 to list every group.");
        }
        Analysis analysis = resolve(services.analysis(), table, question);
        try (TableSession session = engine.session(services, analysis.comparison(), analysis.question())) {
            MetricAnalysis metrics = new MetricAnalysis(session, analysis);
            Assessed<MetricDiff> diff = terminal.withProgress(deltasOnly ? metrics::deltas : metrics::diff);
            int groups = limit == 0 ? Integer.MAX_VALUE : limit;
            output.format()
                    .print(
                            Document.of(
                                    diff,
                                    new DiffJson(diff.value()),
                                    page -> print(diff.value(), groups, page),
                                    data -> data.grid(DiffGrid.forPrograms(diff.value(), groups))),
                            terminal);
        }
    }

    protected Analysis resolve(AnalysisService service, String name, QuestionOptions asked) {
        return asked.resolve(service, name);
    }

    private void print(MetricDiff diff, int limit, PageWriter page) {
        page.sides(diff.comparison(), question.zone().zone());
        diff.question().filters().forEach(filter -> page.say("Where: " + filter));
        for (int metric = 0; metric < diff.measures().size(); metric++) {
            page.say("");
            page.say(diff.measures().get(metric).label());
            page.table(new DiffGrid(diff, List.of(metric)).forPeople(Ranking.of(diff, metric, limit)));
        }
        page.say("");
    }
}
