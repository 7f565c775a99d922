package io.driftscope.explain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WideTableTest {
    private static final int FLAGS = 400;

    @Test
    void findsASegmentInTheLastOfHundredsOfColumns(@TempDir Path folder) {
        TestTable table = TestTable.create(
                folder.resolve("wide"),
                2,
                IntStream.range(0, FLAGS)
                        .mapToObj(i -> ", f" + i + " boolean")
                        .collect(joining("", "id long, amount int", ", plan string")));
        table.append(rows(10));
        table.copyOnWrite(record -> true, rows(15).toArray(Row[]::new));
        Driftscope driftscope = new Driftscope(folder.resolve("home"));

        JsonNode explained = driftscope
                .run("explain", table.folder().toString(), "--metric", "sum(amount)", "--format", "json")
                .json();

        assertThat(explained.at("/segments/0/where")).hasToString("{\"plan\":\"p3\"}");
        assertThat(explained.at("/segments/0/delta").asText()).isEqualTo("250");
        JsonNode change = driftscope
                .run("changes", table.folder().toString(), "--key", "id", "--rows", "1", "--format", "json")
                .json()
                .at("/rows/0");
        assertThat(change.at("/before/amount").asText()).isEqualTo("10");
        assertThat(change.at("/after/plan").asText()).isEqualTo("p3");
        // This many DISTINCT aggregates once overflowed DuckDB's stack, and took the process with it.
        JsonNode counts = driftscope
                .run("sql", table.folder().toString(), "SELECT count(DISTINCT COLUMNS(*)) FROM b", "--format", "json")
                .json();
        assertThat(counts.at("/rows/0/" + (FLAGS + 2)).asText()).isEqualTo("4");
    }

    private static List<Row> rows(int amountOfP3) {
        Random random = new Random(1);
        return IntStream.range(0, 200)
                .mapToObj(id -> {
                    List<Object> values = new ArrayList<>(List.of(id, id % 4 == 3 ? amountOfP3 : 10));
                    IntStream.range(0, FLAGS).forEach(flag -> values.add(random.nextBoolean()));
                    values.add("p" + (id % 4));
                    return Row.row(values.toArray());
                })
                .toList();
    }
}
