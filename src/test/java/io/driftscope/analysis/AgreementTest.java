package io.driftscope.analysis;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.bundle.Archive;
import io.driftscope.report.DiffJson;
import io.driftscope.report.Json;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import io.driftscope.ui.InlineWindow;
import io.driftscope.ui.verify.Assessments;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A command, the window, a check and a bundle give one question the same figures and the same verdict. */
class AgreementTest {
    private static final String COLUMNS = "id long, day date, customer long, status string, amount long";
    private static final LocalDate LAST_WEEK = LocalDate.parse("2024-03-03");
    private static final LocalDate THIS_WEEK = LAST_WEEK.plusWeeks(1);
    private static final String WEEKS = "2024-03-04..2024-03-10, 2024-02-26..2024-03-03";

    private record Answer(double before, double after, String verdict) {
        static Answer of(JsonNode before, JsonNode after, String verdict) {
            return new Answer(
                    new BigDecimal(before.asText()).doubleValue(),
                    new BigDecimal(after.asText()).doubleValue(),
                    verdict);
        }

        static Answer ofTotal(JsonNode result, String verdict) {
            return of(result.at("/total/before/0"), result.at("/total/after/0"), verdict);
        }
    }

    private final ObjectMapper json = new ObjectMapper();

    @TempDir
    private Path folder;

    private Driftscope driftscope;
    private Path orders;
    private Path customers;
    private Path ledger;

    @BeforeEach
    void writeTables() throws IOException {
        TestTable lookup = TestTable.create(folder.resolve("customers"), 2, "customer long, region string");
        lookup.append(row(1, "north"), row(2, "south"));
        customers = lookup.folder();
        orders = orders("orders", 50);
        ledger = orders("ledger", 70);
        Files.writeString(Files.createDirectories(folder.resolve("home")).resolve("settings.yaml"), """
                version: 1
                tables:
                  '%s':
                    kpis:
                      Paid: {metric: sum(amount), where: [status = 'paid']}
                      Growth: {metric: sum(amount), period: '%s', event_time: day}
                  '%s':
                    governed: true
                """.formatted(
                        orders, WEEKS, ledger));
        driftscope = new Driftscope(folder.resolve("home"));
    }

    /** 100 last week and 125 this week; then one more paid order this week, from the south. */
    private Path orders(String name, int lastAmount) {
        TestTable table = TestTable.create(folder.resolve(name), 2, COLUMNS);
        table.append(
                row(1, LAST_WEEK, 1, "paid", 100), row(2, THIS_WEEK, 2, "paid", 120), row(3, THIS_WEEK, 1, "test", 5));
        table.append(row(4, THIS_WEEK, 2, "paid", lastAmount));
        return table.folder();
    }

    @Test
    void aKpi() throws IOException {
        assertAllGive(new Answer(220, 270, "local"), orders, "kpi: Paid", "--kpi", "Paid");
    }

    @Test
    void aLookup() throws IOException {
        String condition = "orders.customer = c.customer";
        assertAllGive(
                new Answer(120, 170, "local"),
                orders,
                "metric: sum(amount), where: \"c.region = 'south'\", join: [{alias: c, table: '%s', condition: %s}]"
                        .formatted(customers, condition),
                "--metric=sum(amount)",
                "--where=c.region = 'south'",
                "--join=c=" + customers,
                "--on=" + condition);
    }

    @Test
    void aPeriod() throws IOException {
        assertAllGive(
                new Answer(0.25, 0.75, "local"),
                orders,
                "kpi: Growth",
                "--metric=sum(amount)",
                "--period=" + WEEKS,
                "--time=day");
    }

    @Test
    void twoTablesOfWhichTheSecondIsGoverned() throws IOException {
        assertAllGive(
                new Answer(275, 295, "needs-verification"),
                orders,
                "metric: sum(amount), to_table: '" + ledger + "'",
                "--metric=sum(amount)",
                "--to-table=" + ledger);
    }

    @Test
    void aGovernedTable() throws IOException {
        assertAllGive(
                new Answer(225, 295, "needs-verification"), ledger, "metric: sum(amount)", "--metric=sum(amount)");
    }

    private void assertAllGive(Answer expected, Path table, String checkKeys, String... options) throws IOException {
        List<String> question =
                Stream.concat(Stream.of(table.toString()), Stream.of(options)).toList();
        assertThat(ofCommand(question)).as("the command").isEqualTo(expected);
        assertThat(ofWindow(question)).as("the window").isEqualTo(expected);
        assertThat(ofCheck(table, checkKeys)).as("the check").isEqualTo(expected);
        assertThat(ofBundle(question)).as("the bundle").isEqualTo(expected);
    }

    private Answer ofCommand(List<String> question) {
        JsonNode result = run(List.of("diff"), question);
        return Answer.ofTotal(result, result.path("verdict").asText());
    }

    private Answer ofWindow(List<String> question) throws IOException {
        try (InlineWindow window = new InlineWindow(driftscope)) {
            new Assessments(window.context());
            window.openWith(question.toArray());
            StringWriter text = new StringWriter();
            Json.writeObject(text, new DiffJson(window.answer()));
            return Answer.ofTotal(
                    json.readTree(text.toString()),
                    window.context()
                            .analysis()
                            .assessment()
                            .get()
                            .orElseThrow()
                            .verdict()
                            .id());
        }
    }

    private Answer ofCheck(Path table, String keys) throws IOException {
        Path file = Files.writeString(
                folder.resolve("checks.yaml"),
                "version: 1\nchecks: [{name: one, table: '%s', max_change: 1000, %s}]\n".formatted(table, keys));
        JsonNode check = run(List.of("check"), List.of(file.toString())).at("/checks/0");
        return Answer.of(
                check.at("/totals/0/before"),
                check.at("/totals/0/after"),
                check.path("verdict").asText());
    }

    private Answer ofBundle(List<String> question) throws IOException {
        Path file = folder.resolve("evidence.zip");
        run(List.of("bundle", "export", "--out=" + file), question);
        Archive bundle = Archive.read(file);
        return Answer.ofTotal(
                json.readTree(bundle.entries().get("comparison-1/result.json")),
                json.readTree(bundle.entries().get("manifest.json"))
                        .at("/comparisons/0/verdict")
                        .asText());
    }

    private JsonNode run(List<String> command, List<String> arguments) {
        return driftscope
                .run(Stream.of(command, arguments, List.of("--format=json"))
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                .json();
    }
}
