package io.driftscope.explain;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The causes tell new rows from late ones by the same event time as the findings. */
class EventTimeOfRunsTest {
    private static final LocalDate FIRST_DAY = LocalDate.parse("2024-05-01");
    private static final int ROWS = 200;

    @TempDir
    Path folder;

    @Test
    void anOrdinaryLoadIsNewThoughAnotherDateHasTheLikelierName() {
        JsonNode answer = explain("account_created", false);

        assertThat(answer.path("time").asText()).isEqualTo("sold_at");
        assertThat(answer.path("rows").toString()).isEqualTo("{\"new\":200}");
    }

    @Test
    void aDateThatRepeatsTheTimestampsDayIsStillTheOneNamed() {
        JsonNode answer = explain("order_date", true);

        assertThat(answer.path("time").asText()).isEqualTo("order_date");
        assertThat(answer.path("rows").toString()).isEqualTo("{\"new\":200}");
    }

    private JsonNode explain(String dateColumn, boolean isDayOfSale) {
        TestTable sales = TestTable.create(
                folder.resolve("sales"), 2, "sale_id long, " + dateColumn + " date, sold_at timestamp, amount int");
        for (int load = 0; load < 10; load++) {
            LocalDate day = FIRST_DAY.plusDays(load);
            long firstId = (long) load * ROWS;
            sales.at(day.plusDays(1).atTime(2, 0).toInstant(ZoneOffset.UTC))
                    .append(IntStream.range(0, ROWS)
                            .mapToObj(i -> row(
                                    firstId + i,
                                    (isDayOfSale ? day : FIRST_DAY.minusDays(1 + (i * 7L) % 900)).toString(),
                                    day.atTime(8, 0, 1)
                                            .plusMinutes((i * 37L) % 600)
                                            .toString(),
                                    10 + i % 10))
                            .toList());
        }
        return new Driftscope(folder.resolve("home"))
                .run("explain", sales.folder().toString(), "--metric", "sum(amount)", "--format", "json")
                .json();
    }
}
