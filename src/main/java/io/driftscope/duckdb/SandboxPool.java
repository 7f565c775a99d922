package io.driftscope.duckdb;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Opens every sandbox of the process, so that together they stay within one memory budget. */
public final class SandboxPool {
    private final Supplier<Path> scratchRoot;
    private final MemoryBudget budget;

    /** Both values are read only when they are needed, as many commands start no database. */
    public SandboxPool(Supplier<Path> scratchRoot, LongSupplier budgetBytes) {
        this.scratchRoot = scratchRoot;
        this.budget = new MemoryBudget(budgetBytes);
    }

    /** The sandbox can read the folder, whose path must be free of symbolic links. */
    public Sandbox open(Optional<Path> folder) {
        return new Sandbox(newScratch(), folder, budget);
    }

    public Scratch newScratch() {
        return Scratch.under(scratchRoot.get());
    }
}
