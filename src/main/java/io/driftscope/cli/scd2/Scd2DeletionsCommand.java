package io.driftscope.cli.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.analysis.Scd2Analysis;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.PeriodOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.report.Grid;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.report.scd2.Scd2Json;
import io.driftscope.scd2.EntityMovements;
import io.driftscope.scd2.ValiditySeries;
import io.driftscope.services.Services;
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
        super(services, terminal, Key.REQUIRED);
    }

    @Override
    int run(Scd2Analysis analysis, KnownScd2Table history) {
        TableSession session = analysis.session();
        ValiditySeries.Span span = period.span(zone(), session.now());
        EntityMovements.Comings comings = terminal.withProgress(progress -> new EntityMovements(
                        session, history.table(), span.first(), span.last(), period.question(zone()))
                .comings(listed(rows), progress));
        Grid events = Scd2Grids.comings(comings, history.table().key(), moments());
        print(Document.of(
                analysis.assess(comings, comings.cost()),
                json -> new Scd2Json(json).comings(comings),
                page -> {
                    page.say(period(span) + ": " + Scd2Grids.sentence(comings));
                    page.grid(events);
                    page.noteIfCut(comings.events().size(), comings.eventCount(), "event");
                },
                data -> {
                    data.grid(events);
                    data.noteIfCut(comings.events().size(), comings.eventCount(), "event");
                }));
        return DONE;
    }
}
