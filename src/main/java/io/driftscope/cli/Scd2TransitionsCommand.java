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
        super(services, terminal);
    }

    @Override
    int run(TableSession session, KnownHistory history, Report report) {
        ValiditySeries.Span span = period.span(zone(), now());
        Movements.Matrix matrix = terminal.withProgress(
                progress -> new Movements(session, history.table(), span.first(), span.last(), period.question(zone()))
                        .transitions(column, everyStep, progress));
        if (report.isJson()) {
            report.json(assess(history), matrix.cost(), json -> new HistoryFields(json).matrix(matrix));
            return DONE;
        }
        report.say(period(span));
        report.grid(
                (report.isCsv() || HistoryGrids.states(matrix).size() > WIDEST_MATRIX)
                        ? HistoryGrids.moves(matrix)
                        : HistoryGrids.matrix(matrix));
        sayIfCut(report, terminal, matrix.moves().size(), matrix.moveCount(), "transition");
        report.end(assess(history), matrix.cost());
        return DONE;
    }
}
