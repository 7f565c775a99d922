package io.driftscope.cli;

import java.util.List;

/** The commands that state a figure as its dashboard does. */
final class KpiCommands {
    private KpiCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(
                new KpiCommand(services, terminal),
                new MatchCommand(services, terminal),
                new UpstreamCommand(services, terminal),
                new BaselineCommand(services, terminal));
    }
}
