package io.driftscope.cli;

import io.driftscope.evidence.Sources;
import java.util.List;

/** The commands that keep and hand over evidence. */
final class EvidenceCommands {
    private EvidenceCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(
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
