package io.driftscope.cli.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.cli.Report;
import io.driftscope.cli.Services;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.SourceOptions;
import io.driftscope.compute.TableSession;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.report.scd2.Scd2Json;
import io.driftscope.scd2.Health;
import io.driftscope.scd2.HealthCheck;
import io.driftscope.scd2.SourceTable;
import io.driftscope.table.Scd2Setup;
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
    Scd2Setup setup() {
        return source.setup();
    }

    @Override
    int run(TableSession session, KnownScd2Table history, Report report) {
        Optional<SourceTable> from = openWithNote(source, history);
        Health health =
                terminal.withProgress(progress -> HealthCheck.of(session, history.table(), from, now(), progress));
        if (report.isJson()) {
            report.json(assess(history), health.cost(), json -> new Scd2Json(json).health(health));
            return DONE;
        }
        health.signs()
                .forEach(sign -> report.say(
                        sign.title() + " (" + sign.state().name().toLowerCase(Locale.ROOT) + "): " + sign.text()));
        report.say("");
        report.say("What changed in the " + Plural.of(health.steps(), "version") + " that followed another:");
        report.grid(Scd2Grids.drivers(health));
        report.end(assess(history), health.cost());
        return DONE;
    }
}
