package io.driftscope.cli.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.analysis.Scd2Analysis;
import io.driftscope.cli.Report;
import io.driftscope.cli.Services;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.PeriodOptions;
import io.driftscope.compute.TableSession;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.report.scd2.Scd2Json;
import io.driftscope.scd2.EntityMovements;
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
    int run(Scd2Analysis analysis, KnownScd2Table history, Report report) {
        TableSession session = analysis.session();
        ValiditySeries.Span span = period.span(zone(), session.now());
        EntityMovements.Comings comings = terminal.withProgress(progress -> new EntityMovements(
                        session, history.table(), span.first(), span.last(), period.question(zone()))
                .comings(listed(rows), progress));
        if (report.isJson()) {
            report.json(analysis.assess(comings, comings.cost()), json -> new Scd2Json(json).comings(comings));
            return DONE;
        }
        report.say(period(span) + ": " + Scd2Grids.sentence(comings));
        report.grid(Scd2Grids.comings(comings, history.table().key(), moments()));
        sayIfCut(report, terminal, comings.events().size(), comings.eventCount(), "event");
        report.end(analysis.assess(comings, comings.cost()));
        return DONE;
    }
}
