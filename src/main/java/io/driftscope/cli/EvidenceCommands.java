package io.driftscope.cli;

import java.util.List;

/** The commands that keep and hand over evidence. */
final class EvidenceCommands {
    private EvidenceCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(new RetentionCommand(services, terminal), new RunbookCommand(services, terminal));
    }
}
