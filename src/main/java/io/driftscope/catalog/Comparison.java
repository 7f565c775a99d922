package io.driftscope.catalog;

import org.apache.iceberg.Schema;

/** Two versions, before and after. Neither need descend from the other. */
public record Comparison(Version a, Version b) {
    /** An empty side has no schema of its own, and borrows the other's. */
    public Schema schemaA() {
        return (a.snapshot().isPresent() ? a : b).schema();
    }

    public Schema schemaB() {
        return (b.snapshot().isPresent() ? b : a).schema();
    }
}
