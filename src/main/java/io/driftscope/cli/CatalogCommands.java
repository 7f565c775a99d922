package io.driftscope.cli;

import java.util.List;

/** The commands that find tables. */
final class CatalogCommands {
    private CatalogCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(
                new OpenCommand(services),
                new CatalogCommand(services, terminal),
                new TablesCommand(services, terminal),
                new CacheCommand(services, terminal),
                new SnapshotsCommand(services, terminal));
    }
}
