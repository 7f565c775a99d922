package io.driftscope.report.findings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.DailySales;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plants one fault at a time, reads what the command line says of it, and runs the SQL that it offers as proof. */
class FindingTextTest {
    @TempDir
    Path folder;

    private DailySales sales;
    private Driftscope driftscope;
    private long a;

    @BeforeEach
    void load() {
        sales = new DailySales(folder.resolve("sales"));
        driftscope = new Driftscope(folder.resolve("home"));
        a = sales.table().head();
    }

    @Test
    void anOrdinaryLoadIsNothingUnusual() {
        sales.load();

        JsonNode result = explain("sum(amount)");

        assertThat(result.path("answer").asText())
                .isEqualTo("Nothing unusual against 9 earlier runs. The change comes from 400 new rows (+5,800.00).");
        assertThat(result.path("findings")).isEmpty();
        assertThat(result.at("/routine/sentence").asText()).isEqualTo("400 new rows for 11 May 2024.");
        assertThat(result.has("patterns")).isFalse();
    }

    @Test
    void nullsInOneSegmentAreMissingFromASumAndBesideThePointForACount() {
        long bad = sales.load(DailySales.in("Lima", sale -> sale.withAmount(null)));
        sales.load();

        JsonNode finding = finding("sum(amount)", "null-flood");

        assertThat(sentence(finding))
                .matches(
                        "About 1,4\\d0 is missing: amount is NULL for shop = Lima, in the load of 12 May 02:00 by load_sales\\.");
        assertThat(finding.path("began").asLong()).isEqualTo(bad);
        assertThat(finding.path("where").toString()).isEqualTo("{\"shop\":\"Lima\"}");
        assertThat(finding.path("estimated").asBoolean()).isTrue();
        assertThat(finding.at("/evidence/sentence").asText())
                .isEqualTo(
                        "For shop = Lima, amount was NULL in all 100 rows from that load, against none of 700 rows from the 7 loads before.");
        assertThat(finding.path("details").toString()).contains("none has undone it");
        assertThat(explain("count(*)").path("answer").asText())
                .startsWith("1 finding (missing values), which has no measured effect on count(*).");
    }

    @Test
    void aPlaceholderInSomeRowsIsCountedAndNotCalledAll() {
        sales.load(sale -> Stream.of(sale.id() % 7 < 3 ? sale.withPlan("UNKNOWN") : sale));
        long filled = DailySales.sales(10).filter(sale -> sale.id() % 7 < 3).count();

        assertThat(sentence(finding("count(*) FILTER (WHERE plan = 'pro')", "placeholder-flood")))
                .contains("plan is UNKNOWN in " + filled + " of 400 new rows, in the load of 12 May 02:00");
    }

    @Test
    void aShopThatSentNothingIsMissingRows() {
        sales.load(sale -> Stream.of(sale).filter(any -> !sale.shop().equals("Cork")));

        assertThat(sentence(finding("count(*)", "missing-rows")))
                .startsWith(
                        "About 100 rows are missing: the table gained no rows for shop = Cork, in the load of 12 May");
    }

    @Test
    void aNewKindOfRowIsNotCalledAnError() {
        sales.load(sale ->
                sale.id() % 2 == 0 ? Stream.of(sale, sale.renumbered("Test").withAmount(1)) : Stream.of(sale));

        assertThat(sentence(finding("sum(amount)", "extra-rows")))
                .contains("for shop = Test")
                .endsWith("That raises sum(amount) by 200.00.");
    }

    @Test
    void rowsForAClosedDayAreLate() {
        sales.nextNight()
                .append(Stream.concat(
                                DailySales.sales(10),
                                DailySales.sales(2)
                                        .map(sale -> sale.renumbered(sale.shop())
                                                .at(sale.time().plusSeconds(7))))
                        .map(DailySales.Sale::toRow)
                        .toList());

        assertThat(sentence(finding("count(*)", "late-arrivals")))
                .startsWith("400 rows arrived unusually late (dated 3 May 2024)")
                .endsWith("That raises count(*) by 400.");
    }

    @Test
    void aReplayThatWasRepairedIsTracedToItsOriginInA() {
        a = sales.table()
                .after(Duration.ofMinutes(30))
                .summary("app-name", "retry")
                .append(DailySales.sales(9)
                        .filter(sale -> sale.shop().equals("Oslo"))
                        .map(DailySales.Sale::toRow)
                        .toList());
        long repair = sales.rewrite("Oslo", Stream::of);

        JsonNode finding = finding("sum(amount)", "replayed-batch");

        assertThat(sentence(finding))
                .isEqualTo(
                        "At A, sum(amount) was 1,450.00 too high: rows were loaded again for shop = Oslo (dated 10 May 2024), adding 100 duplicates, in the load of 11 May 02:30 by retry.");
        assertThat(finding.at("/details/0").asText())
                .isEqualTo("The run of 11 May 03:30 by backfill repaired it, so A holds the fault and B does not.");
        assertThat(finding.at("/course/repair").asLong()).isEqualTo(repair);
        assertThat(finding.path("advice").isNull()).isTrue();
    }

    @Test
    void multipliedRowsAreAFanOut() {
        sales.rewrite("Pune", sale -> Stream.of(sale, sale.withPlan("trial")));

        assertThat(sentence(finding("count(*)", "fan-out")))
                .startsWith("count(*) is 1,000 too high: rows were multiplied for shop = Pune")
                .contains("adding 1,000 duplicates");
    }

    @Test
    void deletedRowsAreAllOnlyIfNoneRemain() {
        sales.rewrite("Cork", sale -> Stream.of(sale).filter(any -> sale.id() % 7 < 3));
        long deleted = IntStream.range(0, 4000)
                .filter(id -> id % 4 == 3 && id % 7 >= 3)
                .count();

        JsonNode finding = finding("count(*)", "deleted-rows");

        assertThat(sentence(finding))
                .startsWith(deleted + " rows are missing: " + deleted + " rows were deleted for shop = Cork");
        assertThat(finding.path("advice").asText()).contains("restored from snapshot " + a);
    }

    @Test
    void aDroppedDayIsAllOfItsRows() {
        sales.table().after(Duration.ofHours(1)).copyOnWrite(record -> (Long) record.getField("sale_id") / 400 == 4);

        assertThat(sentence(finding("sum(amount)", "dropped-partition")))
                .isEqualTo(
                        "5,800.00 is missing: all 400 rows were deleted (dated 5 May 2024), in the run of 11 May 03:00.");
    }

    @Test
    void aRollbackNamesTheStateThatItRestored() {
        long good = a;
        a = sales.load();
        sales.table().after(Duration.ofHours(1)).rollBackTo(good);

        assertThat(sentence(finding("count(*)", "rollback")))
                .startsWith("The table was rolled back to its state of 11 May 02:00, on ")
                .endsWith("That lowers count(*) by 400.");
    }

    @Test
    void aChangeOfUnitIsExactAndPricesAMaximumToo() {
        sales.rewrite("Pune", sale -> Stream.of(sale.times(100)));

        assertThat(sentence(finding("sum(amount)", "unit-change")))
                .isEqualTo(
                        "sum(amount) is 1,435,500.00 too high: amount was multiplied by 100 for shop = Pune, in the run of 11 May 03:00 by backfill.");
        assertThat(explain("max(amount)").path("answer").asText())
                .startsWith("amount was multiplied by 100")
                .endsWith("Without this, max(amount) would be 19.00, not 1,900.00.");
    }

    @Test
    void shiftedValuesAreAnEstimate() {
        sales.load(DailySales.in("Lima", sale -> sale.times(5)));

        assertThat(sentence(finding("avg(amount)", "value-shift")))
                .startsWith("amount is about 5 times its usual size for shop = Lima")
                .contains("Without this, avg(amount) would be about 14.5, not 15.8");
    }

    @Test
    void aRestatementSaysWhatItMovedAndNotThatItIsWrong() {
        sales.rewrite("Oslo", sale -> Stream.of(sale.withAmount(20 + (int) (sale.id() % 23))));

        assertThat(sentence(finding("sum(amount)", "restatement")))
                .startsWith("amount was changed in 1,000 rows for shop = Oslo (dated 1 – 10 May 2024)")
                .contains("That raises sum(amount) by ");
    }

    @Test
    void aNewSpellingIsShownShortAndPrintable() {
        sales.rewrite(
                "Oslo", sale -> Stream.of(sale.plan().equals("pro") ? sale.withPlan("it's\n" + "x".repeat(50)) : sale));

        assertThat(sentence(finding("count(*) FILTER (WHERE plan = 'pro')", "relabelled-category")))
                .startsWith("plan changed from pro to it's\\n" + "x".repeat(34) + "… for shop = Oslo");
    }

    @Test
    void movedTimesGiveTheirOffset() {
        sales.rewrite("Lima", sale -> Stream.of(sale.at(sale.time().minusMinutes(330))));

        assertThat(sentence(finding("count(*) FILTER (WHERE hour(sold_at) < 8)", "time-shift")))
                .startsWith("sold_at was moved 5 hours 30 minutes earlier for shop = Lima");
    }

    @Test
    void aRenamedColumnIsASchemaChange() {
        sales.table().alter(schema -> schema.renameColumn("plan", "tier"));
        sales.load();

        JsonNode result = explain("count(*)");

        assertThat(sentence(result.at("/other_findings/0")))
                .isEqualTo("The column plan was renamed to tier, in the run of 12 May 02:00 by load_sales.");
    }

    @Test
    void aRunThatIsOverdueIsAMissedRun() {
        sales.load();
        driftscope = new Driftscope(
                folder.resolve("home"), Clock.fixed(Instant.parse("2024-05-15T09:00:00Z"), ZoneOffset.UTC));

        assertThat(explain("count(*)").findValuesAsText("sentence"))
                .contains("No rows have been loaded since 12 May 02:00, although loads are usually about 1 day apart.");
    }

    @Test
    void pagesAndChecksLeadWithTheFindingAndTheCanonicalEngineGetsItsSql() throws IOException {
        sales.load(DailySales.in("Lima", sale -> sale.withAmount(null)));
        Files.createDirectories(folder.resolve("home"));
        Files.writeString(folder.resolve("home/settings.yaml"), "version: 1\ncanonical_engine: trino\n");
        String table = sales.table().folder().toString();

        assertThat(driftscope
                        .run("explain", table, "--metric", "sum(amount)", "--sql", "--format", "markdown")
                        .out())
                .containsSubsequence(
                        "is missing",
                        "## Missing values",
                        "100% (100 of 100)",
                        "WITH state_1",
                        "FOR VERSION AS OF " + a,
                        "Routine",
                        "## From A to B, exactly");
        Path checks = Files.writeString(
                folder.resolve("checks.yaml"),
                "version: 1\nchecks:\n  - {name: revenue, table: sales, metric: sum(amount), max_change: 1%}\n");
        assertThat(driftscope.run("check", checks.toString()).out())
                .contains("is missing: amount is NULL for shop = Lima");
    }

    @Test
    void theCausesStillComeWhenAnEarlierFileIsGone() throws IOException {
        TestTable table = sales.table();
        List<String> first = List.copyOf(table.tasks().keySet());
        a = table.after(Duration.ofHours(1)).compact(record -> true);
        sales.load();
        for (String file : first) {
            Files.delete(Path.of(file.replaceFirst("^file:", "")));
        }

        JsonNode result = explain("sum(amount)");

        assertThat(result.at("/causes/new").asText()).isEqualTo("5800.00");
        assertThat(result.at("/baseline/state").asText()).isEqualTo("not-judged");
        assertThat(result.at("/baseline/notes/0").asText()).startsWith("The runs could not be compared");
        assertThat(result.path("answer").asText()).doesNotContain("Nothing unusual");
    }

    private static String sentence(JsonNode finding) {
        return finding.path("sentence").asText();
    }

    /** The first finding, once its SQL has given the figures of its evidence. */
    private JsonNode finding(String metric, String code) {
        JsonNode result = explain(metric);
        JsonNode finding = result.at("/findings/0");
        assertThat(finding.path("code").asText())
                .as(result.path("answer").asText())
                .isEqualTo(code);
        assertThat(result.path("answer").asText()).isEqualTo(sentence(finding));
        Driftscope.Outcome proof = driftscope.run(
                "sql",
                sales.table().folder().toString(),
                finding.at("/sql/local").asText(),
                "--format",
                "csv");
        assertThat(proof.status()).as(proof.err()).isZero();
        List<String[]> lines = proof.out()
                .lines()
                .skip(1)
                .map(line -> line.replace("\"", "").split(",", -1))
                .toList();
        assertThat(lines).isNotEmpty();
        for (String[] line : lines) {
            JsonNode figure = finding.path("evidence").path(line[0]).path(line.length == 4 ? line[1] : "inside");
            assertThat(line[line.length - 2]).isEqualTo(figure.path("value").asText("0"));
            assertThat(line[line.length - 1]).isEqualTo(figure.path("rows").asText());
        }
        return finding;
    }

    private JsonNode explain(String metric) {
        return driftscope
                .run(
                        "explain",
                        sales.table().folder().toString(),
                        "--from",
                        Long.toString(a),
                        "--metric",
                        metric,
                        "--format",
                        "json")
                .json();
    }
}
