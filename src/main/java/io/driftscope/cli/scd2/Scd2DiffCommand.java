package io.driftscope.cli.scd2;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.cli.DiffCommand;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.Scd2Options;
import io.driftscope.services.Services;
import io.driftscope.table.Scd2Setup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "diff",
        description =
                "Show how metrics changed between two instants of validity. Here --from and --to are times; they default to a day before --to, and now.",
        footer = {
            "%nExample:",
            "  driftscope scd2 diff lake/snapshots/customers_snapshot --from 2026-04-01 \\",
            "      --to 2026-04-24 --metric 'count(*)' --by plan"
        })
final class Scd2DiffCommand extends DiffCommand {

    @Mixin
    private Scd2Options history;

    Scd2DiffCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    protected Analysis resolve(AnalysisService service, String table, QuestionOptions question) {
        KnownScd2Table known = history.read(
                service.tables().apply(table),
                Scd2Setup.NONE,
                service,
                question.zone().zone());
        return question.resolve(service, table, known.table());
    }
}
