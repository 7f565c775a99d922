package io.driftscope.cli;

import io.driftscope.diff.TableSession;
import io.driftscope.evidence.scd2.HistoryFields;
import io.driftscope.evidence.scd2.HistoryGrids;
import io.driftscope.evidence.scd2.KnownHistory;
import io.driftscope.scd2.Movements;
import io.driftscope.scd2.ValiditySeries;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "deletions",
        description = "List the entities that were deleted, or that returned, in a period.",
        footer = {"%nExample:", "  driftscope scd2 deletions lake/snapshots/customers_snapshot --from 2026-04-01"})
final class Scd2DeletionsCommand extends Scd2Subcommand {
    @Mixin
    private PeriodOptions period;

    @Option(names = "--rows", paramLabel = "N", description = "List the first N events. Default: 1,000.")
    private int rows = 1_000;

    Scd2DeletionsCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    int run(TableSession session, KnownHistory history, Report report) {
        ValiditySeries.Span span = period.span(zone(), now());
        Movements.Comings comings = terminal.withProgress(
                progress -> new Movements(session, history.table(), span.first(), span.last(), period.question(zone()))
                        .comings(listed(rows), progress));
        if (report.isJson()) {
            report.json(assess(history), comings.cost(), json -> new HistoryFields(json).comings(comings));
            return DONE;
        }
        report.say(period(span) + ": " + HistoryGrids.sentence(comings));
        report.grid(HistoryGrids.comings(comings, history.table().key(), moments()));
        sayIfCut(report, terminal, comings.events().size(), comings.eventCount(), "event");
        report.end(assess(history), comings.cost());
        return DONE;
    }
}
