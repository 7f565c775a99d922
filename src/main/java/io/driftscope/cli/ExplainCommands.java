package io.driftscope.cli;

import java.util.List;

/** The commands that tell what moved and why. */
final class ExplainCommands {
    private ExplainCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(
                new HistoryCommand(services, terminal),
                new ExplainCommand(services, terminal),
                new DemoCommand(services, terminal));
    }
}
