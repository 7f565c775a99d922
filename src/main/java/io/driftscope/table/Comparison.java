package io.driftscope.table;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import org.apache.iceberg.Schema;

/**
 * Two versions, before and after. Neither need descend from the other, or even belong to the same table.
 *
 * @param mapping across tables, A's name for each column of B that has another name in A
 */
public record Comparison(Version a, Version b, Map<String, String> mapping) {
    public Comparison(Version a, Version b) {
        this(a, b, Map.of());
    }

    /** Whether A and B are in different tables. Field ids are then unrelated, and columns are matched by name. */
    public boolean isAcrossTables() {
        return !a.sharesTableWith(b);
    }

    /** Whether a side is a history table at an instant. No commits then lead from A to B. */
    public boolean isByValidity() {
        return a.validity().isPresent() || b.validity().isPresent();
    }

    /** An empty side has no schema of its own, and borrows the other's. */
    public Schema schemaA() {
        return ((a.snapshot().isPresent() || isAcrossTables()) ? a : b).schema();
    }

    public Schema schemaB() {
        return ((b.snapshot().isPresent() || isAcrossTables()) ? b : a).schema();
    }

    public Comparison withA(Version other) {
        return new Comparison(other, b, mapping);
    }

    public Comparison withB(Version other) {
        return new Comparison(a, other, other.sharesTableWith(b) ? mapping : Map.of());
    }

    public boolean hasLookups() {
        return !b.lookups().isEmpty();
    }

    public Comparison withoutLookups() {
        return new Comparison(a.withoutLookups(), b.withoutLookups(), mapping);
    }

    public Comparison swapped() {
        return new Comparison(
                b,
                a,
                mapping.entrySet().stream()
                        .collect(toMap(Map.Entry::getValue, Map.Entry::getKey, (one, other) -> one)));
    }
}
