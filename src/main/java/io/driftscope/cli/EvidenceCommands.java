package io.driftscope.cli;

import io.driftscope.evidence.Sources;
import java.util.List;
import picocli.CommandLine;

/** The commands that keep and hand over evidence. */
final class EvidenceCommands {
    private EvidenceCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(
                new CommandLine(new BundleCommand())
                        .addSubcommand(new BundleExportCommand(services, terminal))
                        .addSubcommand(new BundleVerifyCommand(services, terminal)),
                InvestigationCommand.of(services, terminal),
                new CheckCommand(services, terminal),
                new RetentionCommand(services, terminal),
                new RunbookCommand(services, terminal));
    }

    static Sources sources(Services services) {
        return Sources.of(
                services.tables(),
                services.sessions(),
                services.settings().load(),
                services.clock().instant(),
                services.folders().get().scratch());
    }
}
