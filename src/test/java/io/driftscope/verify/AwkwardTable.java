package io.driftscope.verify;

import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Two snapshots of values on which engines like to differ: extremes, ties, NULLs, daylight saving and quotes. */
final class AwkwardTable {
    private static final List<List<@Nullable Object>> VALUES = List.of(
            Arrays.asList(0, 1, -7, 2, 5, Integer.MAX_VALUE / 4, null),
            Arrays.asList(9_007_199_254_740_993L, 4_000_000_000_000_000_000L, -3L, 0L, 10L, null),
            Arrays.asList("0.00", "2.50", "-2.50", "0.05", "1234567.89", "3.50", null),
            Arrays.asList(0.5, 2.5, -1.5, 0.1, 1e9, 0.0, 1.005, null),
            Arrays.asList("DE", "de", "", " pad ", "it's", "a\\b", "50%_", "a,b,c", "Ünï 日本", "NULL", "${x}", null),
            Arrays.asList(true, false, null),
            Arrays.asList("2024-02-29", "2023-12-31", "2021-01-03", "2024-01-31", "1969-12-31", null),
            Arrays.asList(
                    "2024-03-10T02:30:00",
                    "2023-12-31T23:59:59.999999",
                    "2024-02-29T00:00:00",
                    "2024-11-03T01:30:00.5",
                    null),
            Arrays.asList(
                    "2024-03-10T06:59:59.999999Z",
                    "2024-11-03T04:30:00Z",
                    "2024-11-03T06:30:00Z",
                    "2024-01-01T00:00:00Z",
                    "2024-02-29T18:45:10.25Z",
                    null));

    private AwkwardTable() {}

    static TestTable write(Path folder) {
        TestTable table = TestTable.create(
                folder,
                2,
                "id int, n int, big long, amount decimal(12,2), score double, word string, flag boolean, day date, wall timestamp, moment timestamptz");
        Random random = new Random(6);
        List<Row> rows = IntStream.range(0, 90)
                .mapToObj(id -> {
                    List<@Nullable Object> cells = new ArrayList<>(List.of(id));
                    VALUES.forEach(choices -> cells.add(choices.get(random.nextInt(choices.size()))));
                    return Row.row(cells.toArray());
                })
                .toList();
        table.append(rows.subList(0, 60));
        table.deleteByPosition(
                TestTable.where("id", 1, 2, 3, 5, 8, 13), rows.subList(60, 90).toArray(Row[]::new));
        return table;
    }
}
