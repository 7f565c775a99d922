package io.driftscope.cli.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.analysis.Scd2Analysis;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.PeriodOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.report.scd2.Scd2Json;
import io.driftscope.scd2.EntityMovements;
import io.driftscope.scd2.ValiditySeries;
import io.driftscope.services.Services;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "transitions",
        description = "Count the entities that went from one value of a column to another.",
        footer = {
            "%nExample:",
            "  driftscope scd2 transitions lake/snapshots/customers_snapshot --column plan --from 2026-04-01"
        })
final class Scd2TransitionsCommand extends Scd2Subcommand {
    private static final int WIDEST_MATRIX = 12;

    @Option(names = "--column", paramLabel = "COLUMN", required = true, description = "The column to follow.")
    private String column = "";

    @Option(
            names = "--every-step",
            description = "Count each change within the period, and not where each entity began and ended.")
    private boolean everyStep;

    @Mixin
    private PeriodOptions period;

    Scd2TransitionsCommand(Services services, Terminal terminal) {
        super(services, terminal, Key.REQUIRED);
    }

    @Override
    int run(Scd2Analysis analysis, KnownScd2Table history) {
        TableSession session = analysis.session();
        ValiditySeries.Span span = period.span(zone(), session.now());
        EntityMovements.Matrix matrix = terminal.withProgress(progress -> new EntityMovements(
                        session, history.table(), span.first(), span.last(), period.question(zone()))
                .transitions(column, everyStep, progress));
        print(Document.of(
                analysis.assess(matrix, matrix.cost()),
                json -> new Scd2Json(json).matrix(matrix),
                page -> {
                    page.say(period(span));
                    page.grid(
                            Scd2Grids.states(matrix).size() > WIDEST_MATRIX
                                    ? Scd2Grids.moves(matrix)
                                    : Scd2Grids.matrix(matrix));
                    page.noteIfCut(matrix.moves().size(), matrix.moveCount(), "transition");
                },
                data -> {
                    data.grid(Scd2Grids.moves(matrix));
                    data.noteIfCut(matrix.moves().size(), matrix.moveCount(), "transition");
                }));
        return DONE;
    }
}
