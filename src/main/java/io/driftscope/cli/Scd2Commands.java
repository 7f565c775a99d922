package io.driftscope.cli;

import java.util.List;

/** The commands that inspect history tables. */
final class Scd2Commands {
    private Scd2Commands() {}

    static List<Object> all(Services services, Terminal terminal) {
        return List.of();
    }
}
