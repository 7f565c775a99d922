package io.driftscope.cli;

import java.util.List;

/** The commands that find tables. */
final class CatalogCommands {
    private CatalogCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(new OpenCommand(services), new SnapshotsCommand(services, terminal));
    }
}
