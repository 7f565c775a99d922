package io.driftscope.testing;

import io.driftscope.duckdb.SandboxPool;
import java.nio.file.Path;

/** Sandboxes for tests that need DuckDB without the rest of the program. */
public final class TestSandboxes {
    private TestSandboxes() {}

    public static SandboxPool under(Path scratch) {
        return new SandboxPool(() -> scratch, () -> 1L << 30);
    }
}
