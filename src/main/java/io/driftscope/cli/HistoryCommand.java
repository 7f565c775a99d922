package io.driftscope.cli;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.analysis.kpi.Kpi;
import io.driftscope.cli.option.DbtOption;
import io.driftscope.cli.option.EngineOptions;
import io.driftscope.cli.option.JoinOptions;
import io.driftscope.cli.option.KpiOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.compute.TableSession;
import io.driftscope.explain.history.HistoryReport;
import io.driftscope.question.Join;
import io.driftscope.question.Question;
import io.driftscope.report.explain.HistoryGrid;
import io.driftscope.report.explain.HistoryJson;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Lookups;
import io.driftscope.timeline.References;
import io.driftscope.timeline.Route;
import io.driftscope.timeline.Timeline;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Assessor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.SnapshotRef;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description = "Show a metric after every run, with what each run did to it.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nExamples:",
            "  driftscope history lake/analytics/orders --metric 'sum(net_revenue)'",
            "  driftscope history lake/analytics/orders --metric 'sum(net_revenue)' \\",
            "      --from 13:10 --to 13:40 --rank"
        })
final class HistoryCommand implements Runnable {
    private final Services services;
    private final Terminal terminal;

    @Parameters(paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    private String table;

    @Option(names = "--metric", paramLabel = "SQL", description = "An aggregate. Default: count(*).")
    private @Nullable String metric;

    @Mixin
    private KpiOptions kpi;

    @Option(names = "--from", paramLabel = "REF", description = "List only the runs after this version. Default: all.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "REF", description = "The last version. Default: main.")
    private String to = SnapshotRef.MAIN_BRANCH;

    @Option(names = "--where", paramLabel = "SQL", description = "A condition on rows; if repeated, all must hold.")
    private List<String> filters = new ArrayList<>();

    @Option(names = "--rank", description = "Put the run with the largest effect first, instead of the oldest.")
    private boolean rank;

    @Mixin
    private JoinOptions joins;

    @Mixin
    private DbtOption dbt;

    @Mixin
    private ZoneOption zone;

    @Mixin
    private EngineOptions engine;

    @Mixin
    private OutputOptions output;

    HistoryCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        OpenTable opened = services.tables().open(table);

        Settings settings = services.settings().load();
        Version last = new References(opened, zone.zone()).resolve(to);
        List<Join> saved = kpi.saved(opened, () -> settings).map(Kpi::joins).orElse(List.of());
        Comparison head = joins.apply(new Comparison(last, last), saved, Optional.empty(), zone.zone());
        Question question = kpi.apply(
                new Question(Stream.ofNullable(metric).toList(), List.of(), filters, zone.zone()),
                metric != null,
                head,
                Optional.empty(),
                () -> settings);
        try (TableSession session = engine.session(services, head, question)) {
            Route path = path(session.timeline(), saved);
            HistoryReport report = terminal.withProgress(progress -> HistoryReport.of(
                    session, path, question, dbt.authors(session.timeline(), settings, progress), progress));
            print(
                    rank ? report.ranked() : report,
                    terminal.withProgress(progress -> Assessor.assess(
                            session, report.overall(), EngineSettings.policy(settings, head), progress)));
        }
    }

    private Route path(Timeline timeline, List<Join> saved) {
        References references = new References(timeline.table(), zone.zone());
        Version last = references.resolve(to);
        Version head = references.onItsBranch(to, last);
        Comparison ends = joins.apply(
                new Comparison(from == null ? last : references.resolve(from), last),
                saved,
                Optional.empty(),
                zone.zone());
        Route path = (from == null
                        ? Route.upTo(timeline, head)
                        : Route.asSeen(timeline, new Comparison(ends.a().withoutLookups(), head)))
                .interleaved(
                        timeline.table(),
                        Lookups.overTime(ends),
                        from == null || ends.a().snapshot().isEmpty()
                                ? Instant.MIN
                                : ends.a().lookupMoment(),
                        last.lookupMoment());
        if (path.steps().isEmpty()) {
            throw new UserException(
                    "No commit lies between " + requireNonNullElse(from, Version.EMPTY) + " and " + to + ".",
                    "\"driftscope snapshots\" lists the commits.");
        }
        return path;
    }

    private void print(HistoryReport history, Assessment assessment) {
        Report report = new Report(output, terminal);
        if (report.isJson()) {
            report.json(assessment, history.cost(), new HistoryJson(history));
            return;
        }
        filters.forEach(filter -> report.say("Where: " + filter));
        report.say("Times are in " + zone.zone() + ".");
        report.grid(HistoryGrid.of(history));
        report.end(assessment, history.cost());
    }
}
