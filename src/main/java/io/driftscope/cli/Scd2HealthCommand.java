package io.driftscope.cli;

import io.driftscope.catalog.HistorySetup;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.scd2.HistoryFields;
import io.driftscope.evidence.scd2.HistoryGrids;
import io.driftscope.evidence.scd2.KnownHistory;
import io.driftscope.scd2.Health;
import io.driftscope.scd2.HealthCheck;
import io.driftscope.scd2.SourceTable;
import io.driftscope.task.Plural;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "health",
        description = "Judge how a snapshot is set up: noisy columns, its strategy, its cadence and its input.",
        footer = {
            "%nExample:",
            "  driftscope scd2 health prod.snapshots.customers_snapshot --dbt target --source prod.raw.customers"
        })
final class Scd2HealthCommand extends Scd2Subcommand {
    @Mixin
    private SourceOptions source;

    Scd2HealthCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    HistorySetup setup() {
        return source.setup();
    }

    @Override
    int run(TableSession session, KnownHistory history, Report report) {
        Optional<SourceTable> from = openWithNote(source, history);
        Health health =
                terminal.withProgress(progress -> HealthCheck.of(session, history.table(), from, now(), progress));
        if (report.isJson()) {
            report.json(assess(history), health.cost(), json -> new HistoryFields(json).health(health));
            return DONE;
        }
        health.signs()
                .forEach(sign -> report.say(
                        sign.title() + " (" + sign.state().name().toLowerCase(Locale.ROOT) + "): " + sign.text()));
        report.say("");
        report.say("What changed in the " + Plural.of(health.steps(), "version") + " that followed another:");
        report.grid(HistoryGrids.drivers(health));
        report.end(assess(history), health.cost());
        return DONE;
    }
}
