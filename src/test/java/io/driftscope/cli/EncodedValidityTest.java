package io.driftscope.cli;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** History tables whose validity is text or numbers, and the columns that adapters add to them. */
class EncodedValidityTest {
    private @TempDir Path folder;
    private Driftscope driftscope;

    @BeforeEach
    void start() {
        driftscope = new Driftscope(folder.resolve("home"));
    }

    private String history(String type, Row... rows) {
        TestTable table = TestTable.create(
                folder.resolve("history"),
                2,
                "id long, tier string, dbt_valid_from " + type + ", dbt_valid_to " + type);
        table.append(rows);
        return table.folder().toString();
    }

    private String facts() {
        TestTable orders =
                TestTable.create(folder.resolve("orders"), 2, "customer long, ordered_at timestamptz, amount long");
        orders.append(
                row(1, "2026-01-31T23:59:59Z", 1),
                row(1, "2026-02-01T00:00:00Z", 10),
                row(1, "2025-12-31T23:59:59Z", 100));
        return orders.folder().toString();
    }

    private static String after(Driftscope.Outcome outcome) {
        return outcome.json().at("/total/after/0").asText();
    }

    @Test
    void anAuditWhoseSqlIsRefusedPrintsNothing() {
        String table = history("string", row(1, "a", "2026-01-01", null), row(1, "b", "2026-02-01", null));
        for (String format : List.of("json", "table")) {
            assertThat(driftscope
                            .run(
                                    "scd2",
                                    "audit",
                                    table,
                                    "--key=id",
                                    "--print-sql",
                                    "--engine=trino",
                                    "--format=" + format)
                            .refusal())
                    .contains("text");
        }
    }

    @Test
    void everySpellingIsReadAsItsInstant() {
        Map<String, List<String>> spellings = new TreeMap<>(Map.of(
                "2026-02-01T10:30:00Z",
                List.of(
                        "2026-02-01T10:30:00Z",
                        "2026-02-01T10:30Z",
                        "2026-02-01 16:00:00+05:30",
                        "2026-02-01 02:30:00.000 -0800",
                        "2026-02-01 12:30+02",
                        "2026-02-01 10:30:00 UTC",
                        "2026-02-01 05:30:00.000 America/New_York",
                        "2026-02-01T11:30+01:00[Europe/Paris]",
                        "2026-02-01 10:30:00 +0000 UTC",
                        "2026-02-01 11:30:00",
                        " 2026/02/01 11:30 ",
                        "20260201T103000Z",
                        "20260201113000",
                        "01-FEB-2026 11:30:00",
                        "1769941800",
                        "1769941800.0",
                        "1769941800000",
                        "1769941800000000",
                        "1769941800000000000"),
                "2026-01-31T23:00:00Z",
                List.of("2026-02-01", "2026-2-1", "20260201", "Feb 1, 2026", "1 February 2026", "01.02.2026"),
                "2026-02-01T10:30:00.250Z",
                List.of("2026-02-01T10:30:00.250000000Z", "1769941800.25", "1769941800250")));
        List<Row> rows = new ArrayList<>();
        spellings.forEach((instant, texts) -> texts.forEach(text -> rows.add(row(rows.size(), instant, text, null))));
        String table = history("string", rows.toArray(Row[]::new));

        spellings.forEach((instant, texts) -> {
            JsonNode total = driftscope
                    .run(
                            "scd2",
                            "diff",
                            table,
                            "--data-time-zone",
                            "Europe/Berlin",
                            "--where",
                            "tier = '" + instant + "'",
                            "--from",
                            Instant.parse(instant).minusMillis(1).toString(),
                            "--to",
                            instant,
                            "--format",
                            "json")
                    .json()
                    .get("total");
            assertThat(total.at("/before/0").asInt()).as(instant).isZero();
            assertThat(total.at("/after/0").asInt()).as(instant).isEqualTo(texts.size());
        });
    }

    @ParameterizedTest
    @CsvSource({
        "string, 2026-01-01T00:00:00Z, 2026-02-01T01:00:00+01:00, ''",
        "string, 2026-01-01, 2026-02-01, 9999-12-31",
        "int, 20260101, 20260201, 99991231",
        "int, 1767225600, 1769904000, 2147483647",
        "long, 1767225600, 1769904000, 253402300799",
        "long, 1767225600000, 1769904000000, 253402300799000",
        "double, 1767225600000, 1769904000000, 32503680000000",
        "'decimal(38,0)', 1767225600000000, 1769904000000000,"
    })
    void auditsDiffsAndLookupsAgree(String type, String january, String february, String open) {
        String table = history(type, row(1, "a", january, february), row(1, "b", february, open));

        JsonNode audit = driftscope
                .run("scd2", "audit", table, "--key", "id", "--format", "json")
                .json();
        assertThat(audit.get("findings")).isEmpty();
        assertThat(after(driftscope.diff(
                        table,
                        "--validity",
                        "--from",
                        "2026-01-15",
                        "--to",
                        "2026-02-01T00:00:00Z",
                        "--metric",
                        "count(*) FILTER (tier = 'b')")))
                .isEqualTo("1");
        assertThat(after(driftscope.diff(
                        facts(),
                        "--join",
                        "c=" + table,
                        "--on",
                        "customer = c.id",
                        "--metric",
                        "sum(amount * CASE c.tier WHEN 'a' THEN 2 WHEN 'b' THEN 3 ELSE 4 END)")))
                .isEqualTo("432");
    }

    @ParameterizedTest
    @CsvSource({
        "string, soon",
        "string, 01/02/2026",
        "string, 2026-02-30",
        "string, 2026-02-01 10:00:00 CST",
        "long, 0",
        "long, 20261301",
        "long, 2026020110",
        "long, 20260201103000000",
        "double, NaN"
    })
    void anEndThatCannotBeReadIsRefusedByName(String type, String end) {
        String table = history(type, row(1, "a", "20260101", end));

        for (Driftscope.Outcome outcome : List.of(
                driftscope.run("scd2", "audit", table, "--key", "id"),
                driftscope.diff(table, "--validity", "--from", "2025-01-01", "--to", "2025-01-02"),
                driftscope.diff(facts(), "--join", "c=" + table, "--on", "customer = c.id", "--by", "c.tier"))) {
            assertThat(outcome.refusal()).containsIgnoringCase("dbt_valid_to holds '" + end + "'");
        }
    }

    @Test
    void everyCommandGivesWhatItGivesForDates() {
        Row[] rows = {
            row(1, "a", "2026-01-01", "2026-02-01"),
            row(1, "b", "2026-02-01", null),
            row(2, "a", "2026-01-01", "2026-02-10")
        };
        String text = history("string", rows);
        TestTable dates = TestTable.create(
                folder.resolve("dates"), 2, "id long, tier string, dbt_valid_from date, dbt_valid_to date");
        dates.append(rows);
        String period = " --from 2026-01-15 --to 2026-02-15";

        for (String command : List.of(
                "entity TABLE 1",
                "state TABLE --at 2026-01-15 --where id=2",
                "health TABLE",
                "history TABLE --every week",
                "transitions TABLE --column tier" + period,
                "deletions TABLE" + period)) {
            List<String> outputs = Stream.of(text, dates.folder().toString())
                    .map(table -> driftscope
                            .run(Stream.of(("scd2 " + command + " --key id --format csv").split(" ", -1))
                                    .map(word -> word.equals("TABLE") ? table : word)
                                    .toArray(String[]::new))
                            .out()
                            .replace("\"", ""))
                    .toList();
            assertThat(outputs.get(0)).as(command).isNotBlank().isEqualTo(outputs.get(1));
        }
        assertThat(driftscope
                        .run("scd2", "compare", text, dates.folder().toString(), "--key", "id")
                        .status())
                .isZero();
    }

    @Test
    void inclusiveEndsAndADeclaredZeroWorkWithNumbers() {
        String table = history("int", row(1, "a", 20260101, 20260131), row(1, "b", 20260201, 0));

        assertThat(driftscope
                        .run(
                                "scd2",
                                "audit",
                                table,
                                "--key",
                                "id",
                                "--ends-early-by",
                                "1d",
                                "--open-value",
                                "1970-01-01",
                                "--format",
                                "json")
                        .json()
                        .get("findings"))
                .isEmpty();
    }

    @Test
    void noEngineIsGivenAQueryThatItMightReadDifferently() {
        String table = history("string", row(1, "a", "2026-01-01", null));

        assertThat(driftscope
                        .run("scd2", "audit", table, "--key", "id", "--engine", "trino")
                        .refusal())
                .contains("Trino", "dbt_valid_from holds its times as text");
    }

    @Test
    void aDateStartsAtTheFirstOfTwoMidnights() {
        String table = history("date", row(1, "a", "2026-10-25", null));

        assertThat(after(driftscope.run(
                        "scd2",
                        "diff",
                        table,
                        "--data-time-zone",
                        "Atlantic/Azores",
                        "--to",
                        "2026-10-25T00:30:00Z",
                        "--format",
                        "json")))
                .isEqualTo("1");
    }

    @Test
    void bookkeepingColumnsAreNotTrackedUnlessNamed() {
        TestTable source = TestTable.create(
                folder.resolve("source"), 2, "id long, tier string, _fivetran_synced string, _airbyte_raw_id string");
        source.append(row(1, "a", "later", "y"));
        TestTable table = TestTable.create(
                folder.resolve("history"),
                2,
                "id long, tier string, _fivetran_synced string, _airbyte_raw_id string, dbt_change_type string, is_current_record boolean, dbt_valid_from date, dbt_valid_to date");
        table.append(
                row(1, "a", "early", "x", "update", false, "2026-01-01", "2026-02-01"),
                row(1, "a", "early", "x", "insert", true, "2026-02-01", null));
        String[] audit = {
            "scd2",
            "audit",
            table.folder().toString(),
            "--key",
            "id",
            "--source",
            source.folder().toString(),
            "--format",
            "json"
        };

        assertThat(driftscope.run(audit).out())
                .containsPattern("\"identical\" ?: 1")
                .containsPattern("\"missed-change\" ?: 0");
        List<String> tracking = new ArrayList<>(List.of(audit));
        tracking.addAll(List.of("--tracked", "_fivetran_synced"));
        assertThat(driftscope.run(tracking.toArray(String[]::new)).out()).containsPattern("\"missed-change\" ?: 1");
    }

    @Test
    void scd2DiffJoinsItsLookups() {
        String table = history("date", row(1, "a", "2026-01-01", "2026-02-01"), row(1, "b", "2026-02-01", null));
        TestTable prices = TestTable.create(folder.resolve("prices"), 2, "name string, price long");
        prices.append(row("a", 5), row("b", 8));

        JsonNode total = driftscope
                .run(
                        "scd2",
                        "diff",
                        table,
                        "--from",
                        "2026-01-15",
                        "--to",
                        "2026-02-15",
                        "--join",
                        "p=" + prices.folder(),
                        "--on",
                        "tier = p.name",
                        "--metric",
                        "sum(p.price)",
                        "--format",
                        "json")
                .json()
                .get("total");

        assertThat(List.of(total.at("/before/0").asInt(), total.at("/after/0").asInt()))
                .containsExactly(5, 8);
    }
}
