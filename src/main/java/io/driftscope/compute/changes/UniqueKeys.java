package io.driftscope.compute.changes;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Database;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Proves that no key repeats among some rows. "No" may also mean that it could not tell. */
record UniqueKeys(Database database, List<RowPath> key, Progress progress) {
    /** A bit for each value in the keys' range takes less room than a hash for each row, up to about here. */
    private static final int MAX_BITS_PER_ROW = 64;

    private static final long MAX_BITS = 500_000_000;
    private static final Set<String> WHOLE_NUMBERS = Set.of("INTEGER", "BIGINT");

    boolean holdIn(String rows) {
        String values = key.stream().map(path -> path.in(RowColumn.ROW)).collect(joining(", "));
        String different = (key.size() == 1
                                && WHOLE_NUMBERS.contains(key.get(0).type().name())
                        ? asBits(values, rows)
                        : Optional.<String>empty())
                .orElse("count(DISTINCT hash(" + values + "))");
        return database.number("SELECT count(*) - " + different + " FROM (" + rows + ")", progress) == 0;
    }

    /** SQL that counts numbers which lie close together, several times as fast as hashing them. */
    private Optional<String> asBits(String value, String rows) {
        String range = "CAST(max(" + value + ") AS HUGEINT) - min(" + value + ")";
        return database
                .query(
                        "SELECT min(" + value + "), max(" + value + ") FROM (" + rows + ") HAVING count(*) = count("
                                + value + ") AND " + range + " < least(" + MAX_BITS + ", count(*) * "
                                + MAX_BITS_PER_ROW + ")",
                        progress,
                        row -> "bit_count(bitstring_agg(CAST(" + value + " AS BIGINT), CAST('" + row.getLong(1)
                                + "' AS BIGINT), CAST('" + row.getLong(2) + "' AS BIGINT)))")
                .stream()
                .findFirst();
    }
}
