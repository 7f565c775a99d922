package io.driftscope.cli;

import java.util.List;

/** The commands that show rows, schemas and files side by side. */
final class RowCommands {
    private RowCommands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of(
                new ChangesCommand(services, terminal),
                new LifeCommand(services, terminal),
                new SchemaCommand(services, terminal),
                new FilesCommand(services, terminal),
                new SqlCommand(services, terminal));
    }
}
