package io.driftscope.cli;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.HistorySetup;
import io.driftscope.catalog.OpenTable;
import java.time.ZoneId;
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
    private final Services services;

    @Mixin
    private HistoryOptions history;

    Scd2DiffCommand(Services services, Terminal terminal) {
        super(services, terminal);
        this.services = services;
    }

    @Override
    Comparison comparison(OpenTable table, QuestionOptions question) {
        ZoneId zone = question.zone().zone();
        return question.joined(question.versions()
                .instants(history.read(table, HistorySetup.NONE, services, zone).table(), zone));
    }
}
