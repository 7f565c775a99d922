package io.driftscope.cli.scd2;

import io.driftscope.cli.Terminal;
import io.driftscope.services.Services;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands that inspect history tables. */
@Command(
        name = "scd2",
        description = "Inspect dbt snapshots and other history (SCD-2) tables.",
        synopsisSubcommandLabel = "COMMAND")
public final class Scd2Commands {
    private Scd2Commands() {}

    public static CommandLine of(Services services, Terminal terminal) {
        CommandLine group = new CommandLine(new Scd2Commands());
        Stream.of(
                        new Scd2AuditCommand(services, terminal),
                        new Scd2DiffCommand(services, terminal),
                        new Scd2StateCommand(services, terminal),
                        new Scd2EntityCommand(services, terminal),
                        new Scd2HistoryCommand(services, terminal),
                        new Scd2TransitionsCommand(services, terminal),
                        new Scd2DeletionsCommand(services, terminal),
                        new Scd2HealthCommand(services, terminal),
                        new Scd2CompareCommand(services, terminal))
                .forEach(group::addSubcommand);
        group.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec()
                        .usageMessage()
                        .sortOptions(false)
                        .abbreviateSynopsis(true));
        return group;
    }
}
