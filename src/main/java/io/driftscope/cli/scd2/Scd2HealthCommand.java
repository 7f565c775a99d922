package io.driftscope.cli.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.analysis.Scd2Analysis;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.SourceOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.report.scd2.Scd2Json;
import io.driftscope.scd2.Health;
import io.driftscope.scd2.HealthCheck;
import io.driftscope.scd2.SourceTable;
import io.driftscope.services.Services;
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
        super(services, terminal, Key.REQUIRED);
    }

    @Override
    Optional<SourceOptions> source() {
        return Optional.of(source);
    }

    @Override
    int run(Scd2Analysis analysis, KnownScd2Table history) {
        TableSession session = analysis.session();
        noteSource(analysis);
        Optional<SourceTable> from = analysis.source();
        Health health = terminal.withProgress(
                progress -> HealthCheck.of(session, history.table(), from, session.now(), progress));
        print(Document.of(
                analysis.assess(health, health.cost()),
                json -> new Scd2Json(json).health(health),
                page -> {
                    health.signs()
                            .forEach(sign -> page.say(sign.title() + " ("
                                    + sign.state().name().toLowerCase(Locale.ROOT) + "): " + sign.text()));
                    page.say("");
                    page.say("What changed in the " + Plural.of(health.steps(), "version") + " that followed another:");
                    page.grid(Scd2Grids.drivers(health));
                },
                data -> data.grid(Scd2Grids.drivers(health))));
        return DONE;
    }
}
