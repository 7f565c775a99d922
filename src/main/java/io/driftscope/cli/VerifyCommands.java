package io.driftscope.cli;

import java.util.List;

/** The commands that can involve a remote engine. */
final class VerifyCommands {
    private VerifyCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(
                new DiffCommand(services, terminal),
                new VerifyCommand(services, terminal),
                new EngineCommand(services, terminal));
    }
}
