package io.driftscope.cli;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.analysis.kpi.Periods;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KpiCommandsTest {
    private static final LocalDate TODAY = LocalDate.ofInstant(TestTable.START, ZoneOffset.UTC);
    private static final String COLUMNS =
            "order_id long, order_date date, ordered_at timestamptz, country string, amount decimal(10,2)";

    @TempDir
    Path folder;

    private Driftscope driftscope;
    private TestTable orders;
    private long first;

    private static Row order(int id, int daysAgo, String country, int amount) {
        return row(
                id,
                TODAY.minusDays(daysAgo),
                TODAY.minusDays(daysAgo).atTime(23, 59).atOffset(ZoneOffset.UTC),
                country,
                amount);
    }

    /** This week has 1,100 and the last 1,000, until a late order makes that 1,100 too. The oldest order is in neither. */
    @BeforeEach
    void writeTable() {
        orders = TestTable.create(folder.resolve("lake/orders"), 2, COLUMNS);
        first = orders.append(
                order(1, 0, "DE", 600),
                order(2, 6, "BR", 500),
                order(3, 7, "DE", 400),
                order(4, 13, "BR", 600),
                order(5, 14, "DE", 9999));
        orders.append(order(6, 9, "DE", 100));
        driftscope = new Driftscope(folder.resolve("home"));
    }

    private Driftscope.Outcome run(String command, String... options) {
        return driftscope.run(Stream.of(
                        Stream.of(command.split(" ", -1)),
                        Stream.of(orders.folder().toString()),
                        Stream.of(options))
                .flatMap(Function.identity())
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {"order_date", "ordered_at"})
    void weekOverWeekReadsAsOnADashboardAndSaysWhichPeriodMoved(String time) {
        assertThat(run("explain", "--metric", "sum(amount)", "--period", "week", "--time", time)
                        .out())
                .contains("+10.0% → 0.0%, −10.0 pts", "Only the period before moved, by +100.00", "ate rows");
    }

    @Test
    void aMonthIsHeldAgainstTheSameDaysOfTheMonthBefore() {
        assertThat(Periods.month(LocalDate.parse("2024-03-30")).previous()).hasToString("2024-02-01..2024-02-29");
        assertThat(Periods.month(LocalDate.parse("2024-04-30")).previous()).hasToString("2024-03-01..2024-03-31");
        assertThat(Periods.month(LocalDate.parse("2024-04-10")).previous()).hasToString("2024-03-01..2024-03-10");
        assertThat(run("diff", "--period", "fortnight").refusal()).contains("week, month");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "12,099|0",
                "12.099,00|0",
                "$12,099.00|0",
                "12 099 €|0",
                "12.1k|0",
                "0.0121M|0",
                "12k|0",
                "12,098|1",
                "12.0k|1",
                "-12,099|1",
                "twelve|2"
            })
    void aFigureMatchesToThePrecisionTyped(String figure, int status) {
        Driftscope.Outcome outcome = run("match", "--metric", "sum(amount)", "--figure=" + figure);
        assertThat(outcome.status()).as(outcome.out() + outcome.err()).isEqualTo(status);
        if (status < 2) {
            assertThat(outcome.out()).contains(Long.toString(first));
        }
    }

    @Test
    void aFigureThatWasRolledBackIsFoundAndTheTimeChoosesAmongSeveral() {
        long withdrawn = orders.head();
        orders.rollBackTo(first);
        assertThat(run("match", "--figure", "6", "--format", "json")
                        .json()
                        .at("/matches/0/snapshot")
                        .asLong())
                .isEqualTo(withdrawn);
        JsonNode early = run(
                        "match",
                        "--figure",
                        "5",
                        "--when",
                        TestTable.START.minusSeconds(1).toString(),
                        "--format",
                        "json")
                .json()
                .get("matches");
        assertThat(early).hasSize(2);
        assertThat(early.at("/0/until").isNull()).isFalse();
    }

    @Test
    void aSavedKpiServesQuestionsChecksAndBundles() throws IOException {
        assertThat(run(
                                "kpi save Growth",
                                "--metric",
                                "sum(amount)",
                                "--by",
                                "country",
                                "--period",
                                "week",
                                "--number-format",
                                "0.00%")
                        .status())
                .isZero();
        assertThat(driftscope.run("kpi", "list").out()).contains("Growth", "sum(amount)", "week");
        assertThat(run("diff", "--kpi", "growth").out()).contains("−10.00 pts", "50.00%");
        assertThat(run("history", "--kpi", "Growth").out()).contains("10.00%");
        assertThat(run("diff", "--kpi", "Grwth").refusal()).contains("Growth");

        Path checks = Files.writeString(
                folder.resolve("checks.yaml"),
                "version: 1\nchecks:\n- {name: growth, table: lake/orders, kpi: Growth, max_change: 0.05}");
        assertThat(driftscope.run("check", checks.toString()).out()).contains("−10.00 pts", "beyond");
        String bundle = folder.resolve("growth.zip").toString();
        assertThat(run("bundle export", "--kpi", "Growth", "--out", bundle).out())
                .contains("10.00% → 0.00%");
        assertThat(driftscope.run("bundle", "verify", bundle, "--recompute").status())
                .isZero();
    }

    private void rebuild(Row... rows) throws IOException {
        Files.move(orders.folder(), folder.resolve("lake/orders__dbt_backup"));
        orders = TestTable.create(folder.resolve("lake/orders"), 2, COLUMNS);
        orders.append(rows);
    }

    @Test
    void aBaselineAndABundleStandInForATableThatWasSwapped() throws IOException {
        Path checks = Files.writeString(
                folder.resolve("checks.yaml"),
                "version: 1\nchecks:\n- {name: sum, table: lake/orders, metric: sum(amount), by: country, baseline: sum.json, max_change: 2%}");
        assertThat(driftscope.run("check", checks.toString()).out()).contains("first baseline");
        run(
                "bundle export",
                "--metric",
                "sum(amount)",
                "--by",
                "country",
                "--aggregates-only",
                "--out",
                folder.resolve("old.zip").toString());
        String stored = Files.readString(folder.resolve("sum.json"));

        rebuild(order(1, 0, "DE", 11_000), order(2, 0, "FR", 7));

        assertThat(run("snapshots").err()).contains("on_table_exists", "orders__dbt_backup");
        assertThat(driftscope.run("check", checks.toString()).status()).isEqualTo(1);
        assertThat(folder.resolve("sum.json")).hasContent(stored);
        for (String file : List.of("sum.json", "old.zip")) {
            JsonNode diff = run("baseline diff " + folder.resolve(file), "--format", "json")
                    .json();
            assertThat(diff.at("/total/delta/0").asText()).isEqualTo("-1192.00");
            assertThat(diff.get("groups").findValues("delta"))
                    .map(JsonNode::toString)
                    .containsExactly("[\"-1100.00\"]", "[\"-99.00\"]", "[\"7.00\"]");
        }
    }

    @Test
    void theTablesUpstreamAreRankedWithinTheSegment() {
        Path lake = folder.resolve("demo");
        driftscope.run("demo", lake.toString());
        Function<String, JsonNode> ask = command -> driftscope
                .run(
                        command,
                        lake.resolve("analytics/orders").toString(),
                        "--from",
                        "13:10",
                        "--metric",
                        "sum(net_revenue)",
                        "--format",
                        "json")
                .json();

        JsonNode inputs = ask.apply("upstream").get("inputs");

        assertThat(inputs.findValuesAsText("table")).containsExactly("order_events", "customers");
        // The source got the replayed rows, and a few ordinary late ones in the same segment.
        long replayed = ask.apply("explain").at("/segments/0/rows").asLong();
        assertThat(inputs.at("/0/inserted").asLong()).isPositive().isBetween(replayed, replayed + replayed / 20);
    }
}
