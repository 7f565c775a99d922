package io.driftscope.check;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A check passes only on evidence, and says what it looked at. */
class CheckEvidenceTest {
    private static final String REVENUE = "metric: sum(amount), max_change: 1%";

    @TempDir
    Path folder;

    private Driftscope driftscope;
    private TestTable table;
    private long first;

    @BeforeEach
    void write() {
        table = TestTable.create(
                folder.resolve("orders"), 2, "id long, country string, amount double, fee double, day date");
        first = table.append(row(1, "DE", 1000.0, null, "2024-03-01"));
        table.append(row(2, "BR", 1.0, null, "2024-03-09"));
        driftscope = new Driftscope(
                folder.resolve("home"), Clock.fixed(TestTable.START.plus(Duration.ofDays(41)), ZoneOffset.UTC));
    }

    private JsonNode check(String entry) throws IOException {
        Path file = Files.writeString(
                folder.resolve("checks.yaml"),
                "checks:\n- {name: revenue, " + (entry.contains("table:") ? "" : "table: orders, ") + entry + "}\n");
        return new ObjectMapper()
                .readTree(driftscope
                        .run("check", file.toString(), "--format", "json")
                        .out())
                .at("/checks/0");
    }

    private String result(String entry) throws IOException {
        JsonNode check = check(entry);
        return check.path("status").asText() + ": " + check.path("summary").asText();
    }

    @Test
    void saysWhichRunItJudgedAndWhen() throws IOException {
        assertThat(result(REVENUE))
                .startsWith("passed")
                .endsWith("Judged the append of 2024-03-10 12:10:00 UTC (snapshot " + table.head()
                        + ", 40 days ago) against the state before it (snapshot " + first + ").");
        assertThat(check(REVENUE).path("to_time").asText()).isEqualTo("2024-03-10T12:10:00Z");
        assertThat(result(REVENUE + ", from: 24 hours ago")).contains("the same snapshot", "40 days ago");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            metric: count(*), where: country = 'de'            | matches the filter
            metric: sum(amount), where: country = 'de'         | matches the filter
            metric: count(*), by: country, where: id > 9       | matches the filter
            metric: sum(fee)                                   | is NULL
            metric: avg(fee)                                   | is NULL
            metric: [count(*), sum(fee)]                       | is NULL
            metric: sum(amount) / 0                            | so it cannot be compared
            metric: max(country)                               | not a number
            """)
    void isBrokenIfItMeasuredNothing(String question, String reason) throws IOException {
        assertThat(result(question + ", max_change: 1000")).startsWith("broken").contains(reason);
    }

    @Test
    void aCountOfZeroAmongRowsIsEvidence() throws IOException {
        assertThat(result("metric: count(fee), max_change: 0")).startsWith("passed");
    }

    @ParameterizedTest
    @CsvSource({"NaN, NaN", "Infinity, infinite"})
    void isBrokenByAValueThatIsNoFiniteNumber(double value, String word) throws IOException {
        table.append(row(3, "DE", value, null, null));
        table.append(row(4, "DE", 1e6, null, null));

        assertThat(result(REVENUE)).startsWith("broken: sum(amount) is " + word);
    }

    @Test
    void isBrokenByADroppedColumnWithOrWithoutALaterCommit() throws IOException {
        table.alter(schema -> schema.deleteColumn("amount"));
        assertThat(result(REVENUE)).startsWith("broken").contains("no column amount");

        for (int id = 3; id < 5; id++) {
            table.append(row(id, "DE", null, null));
            assertThat(result("metric: count(amount), max_change: 5"))
                    .startsWith("broken")
                    .contains("amount");
            assertThat(result("metric: count(*), by: amount, max_change: 5")).startsWith("broken");
        }
    }

    @Test
    void isBrokenWhereTheColumnsNameHasGoneToAnother() throws IOException {
        table.alter(schema -> schema.deleteColumn("amount"))
                .alter(schema -> schema.addColumn("amount", Types.DoubleType.get()));

        assertThat(result(REVENUE)).startsWith("broken: The name amount has gone to another column");
    }

    @Test
    void retypingAColumnByCopyingItDoesNotHideTheLoadBefore() throws IOException {
        long load = table.append(row(3, "DE", 5000.0, null, null));
        table.alter(schema -> schema.addColumn("amount__dbt_alter", Types.DecimalType.of(18, 2)));
        table.copyOnWrite(
                record -> true,
                row(1, "DE", 1000.0, null, "2024-03-01", "1000.00"),
                row(2, "BR", 1.0, null, "2024-03-09", "1.00"),
                row(3, "DE", 5000.0, null, null, "5000.00"));
        table.alter(schema -> schema.deleteColumn("amount"))
                .alter(schema -> schema.renameColumn("amount__dbt_alter", "amount"));

        assertThat(result(REVENUE)).startsWith("failed").contains("snapshot " + load);
    }

    @Test
    void followsARenamedColumn() throws IOException {
        table.alter(schema -> schema.renameColumn("amount", "revenue"));

        assertThat(result(REVENUE)).startsWith("passed");
    }

    @Test
    void anEmptyCommitOrACompactionDoesNotHideTheRunBeforeIt() throws IOException {
        long bad = table.append(row(3, "DE", 5000.0, null, null));
        table.appendFiles(List.of());
        table.compact(record -> true);
        table.overwrite(
                table.liveRows().stream().map(stored -> Row.of(stored.record())).toList());

        assertThat(result(REVENUE)).startsWith("failed").contains("snapshot " + bad, "3 later runs changed no row");
    }

    @Test
    void anUpdateThatKeepsTheCountIsTheRunThatIsJudged() throws IOException {
        table.append(row(3, "DE", 5000.0, null, null));
        long update = table.copyOnWrite(TestTable.where("id", 3), row(3, "FR", 5000.0, null, null));

        assertThat(result(REVENUE)).startsWith("passed").contains("snapshot " + update);
    }

    @Test
    void judgesARollbackAndAPublishedBranch() throws IOException {
        long kept = table.head();
        table.append(row(3, "DE", 5000.0, null, null));
        table.rollBackTo(kept);
        assertThat(result(REVENUE)).startsWith("failed").contains("Judged the rollback");

        table.branch("audit").on("audit").append(row(4, "DE", 700.0, null, null));
        table.append(row(5, "DE", 1.0, null, null));
        table.iceberg().manageSnapshots().fastForwardBranch("main", "audit").commit();
        table.on("main").compact(record -> true);
        assertThat(result(REVENUE)).startsWith("failed").contains("Judged the fast-forward");
    }

    @Test
    void anEmptiedTableFailsAndNeverPasses() throws IOException {
        table.truncate();

        assertThat(result(REVENUE)).startsWith("failed");
        assertThat(result("metric: count(*), max_change: 10")).startsWith("broken: orders has no rows");
    }

    @Test
    void afterExpiryOnlyABaselineIsEvidence() throws IOException {
        table.expireClearingParents(first);

        assertThat(result(REVENUE)).startsWith("broken").contains("has expired");
        assertThat(result(REVENUE + ", baseline: base.json"))
                .startsWith("passed")
                .contains("first baseline")
                .doesNotContain("no change");
        assertThat(result("metric: SUM( amount ) AS revenue, max_change: 1%, baseline: base.json"))
                .startsWith("passed")
                .contains("Compared the baseline of 2024-03-10 12:10:00 UTC");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            metric: count(*)                                  | metric
            metric: sum(amount), by: country                  | grouping
            metric: sum(amount), where: id = 1                | filter
            metric: sum(amount), time_zone: Asia/Tokyo        | time zone
            metric: sum(amount), table: other                 | table
            """)
    void aBaselineOfAnotherQuestionBreaksItAndIsKept(String question, String part) throws IOException {
        TestTable.create(folder.resolve("other"), 2, "amount double").append(row(1001.0));
        check(REVENUE + ", baseline: base.json");
        String saved = Files.readString(folder.resolve("base.json"));

        assertThat(result(question + ", max_change: 1%, baseline: base.json"))
                .startsWith("broken")
                .contains("another question: its " + part);
        assertThat(folder.resolve("base.json")).hasContent(saved);
    }

    @Test
    void aKpisBaselineStillFitsWhenItsWeekHasMovedOn() throws IOException {
        table.append(row(3, "DE", 50.0, null, "2024-03-02"));
        assertThat(driftscope
                        .run(
                                "kpi",
                                "save",
                                "weekly",
                                table.folder().toString(),
                                "--metric",
                                "sum(amount)",
                                "--period",
                                "week")
                        .status())
                .isZero();
        assertThat(result("kpi: weekly, max_change: 0.01, baseline: base.json")).startsWith("passed");
        table.after(Duration.ofDays(2)).append(row(4, "DE", 7.0, null, "2024-03-12"));

        assertThat(result("kpi: weekly, max_change: 0.01, baseline: base.json")).startsWith("passed");
    }

    @Test
    void aBundleServesAsABaselineAndStaysWhole() throws IOException {
        Path bundle = folder.resolve("evidence.zip");
        assertThat(result(REVENUE + ", baseline: evidence.zip")).startsWith("broken");
        driftscope.run(
                "bundle", "export", table.folder().toString(), "--metric", "sum(amount)", "--out", bundle.toString());
        byte[] exported = Files.readAllBytes(bundle);

        assertThat(result(REVENUE + ", baseline: evidence.zip")).startsWith("passed");
        assertThat(bundle).hasBinaryContent(exported);
    }

    @Test
    void historyChecksNeedVersionsAndSayWhenTheyWereWritten() throws IOException {
        TestTable history = TestTable.create(
                folder.resolve("history"), 2, "id long, tier string, dbt_valid_from date, dbt_valid_to date");
        history.append(row(1, "gold", "2024-01-01", null));
        String audit = "kind: scd2-audit, table: history, key: id";
        String compare = "kind: scd2-compare, table: history, to_table: history, key: id";
        assertThat(List.of(result(audit), result(compare)))
                .allMatch(result -> result.startsWith("passed") && result.contains("41 days ago"));

        history.truncate();

        assertThat(result(audit)).startsWith("broken").contains("nothing was audited");
        assertThat(result(compare)).startsWith("broken").contains("nothing was compared");
    }

    @Test
    void aBrokenCheckSavesNoBaseline() throws IOException {
        assertThat(result("metric: sum(fee), max_change: 1, baseline: base.json"))
                .startsWith("broken");
        assertThat(folder.resolve("base.json")).doesNotExist();
    }
}
