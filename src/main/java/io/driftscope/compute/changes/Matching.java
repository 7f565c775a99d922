package io.driftscope.compute.changes;

import java.util.List;

/**
 * How rows are compared.
 *
 * @param key the columns that pair a removed row with an added one; without any, nothing is paired
 * @param ignored top-level columns whose changes do not count
 */
public record Matching(List<String> key, List<String> ignored) {
    public Matching {
        key = key.stream().distinct().toList();
        ignored = ignored.stream().distinct().toList();
    }
}
