package io.driftscope.verify;

import static io.driftscope.testing.Row.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.engine.sql.Query;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Results as consoles and spreadsheets give them. The figures are written out by hand from the table below. */
class PastedResultTest {
    @TempDir
    static Path folder;

    private static Driftscope driftscope;
    private static TestTable orders;
    private static List<List<String>> truth;

    @BeforeAll
    static void writeTable() {
        orders = TestTable.create(folder.resolve("lake/orders"), 2, "country string, amount decimal(10,2)");
        orders.append(row("DE", new BigDecimal("1200.50")), row("BR", 20));
        orders.append(row("BR", new BigDecimal("3.25")), row("IN", 7));
        driftscope = new Driftscope(folder.resolve("home"));
        JsonNode query = verify("--print-sql").json();
        String id = query.get("check_id").asText();
        List<String> header = new ArrayList<>();
        query.get("columns").forEach(column -> header.add(column.asText()));
        truth = List.of(
                header,
                List.of(Query.TOTAL, "", "1220.50", "1230.75", "10.25", "4", id),
                List.of("both", "DE", "1200.50", "1200.50", "0.00", "4", id),
                List.of("both", "BR", "20.00", "23.25", "3.25", "4", id),
                List.of(Query.ONLY_B, "IN", "", "7.00", "7.00", "4", id));
    }

    private static Driftscope.Outcome verify(String... options) {
        return Verdicts.verify(
                driftscope,
                orders.folder(),
                "trino",
                Stream.concat(Stream.of("--metric", "sum(amount)", "--by", "country"), Stream.of(options))
                        .toList());
    }

    private static Driftscope.Outcome paste(String text) throws IOException {
        return verify(
                "--result",
                Files.writeString(folder.resolve("result.txt"), text).toString());
    }

    private static String table(String start, String separator, String end, UnaryOperator<String> cell) {
        return truth.stream()
                .map(line -> line.stream().map(cell).collect(joining(separator, start, end + "\n")))
                .collect(joining());
    }

    private static String csv() {
        return table("", ",", "", cell -> cell);
    }

    static Stream<String> spellings() {
        String rule = "+----+----+\n";
        return Stream.of(
                csv(),
                "\uFEFFQuery results\r\n\r\n" + csv().replace("\n", "\r\n\r\n"),
                table("\"", "\",\"", "\"", cell -> cell.replaceAll("^1(2\\d\\d\\.)", "1,$1")),
                table("", ";", "", cell -> cell.matches("\\d+\\.\\d\\d") ? cell.replace('.', ',') : cell),
                table(
                        "",
                        "\t",
                        "",
                        cell -> truth.get(0).contains(cell)
                                ? cell.toUpperCase(Locale.ROOT)
                                : cell.isEmpty() ? "\\N" : cell),
                rule
                        + table("|", "|", "|", cell -> String.format("%30s", cell.isEmpty() ? "NULL" : cell))
                                .replaceFirst("\n", "\n" + rule)
                        + rule,
                truth.stream()
                        .map(line -> IntStream.range(0, line.size())
                                .mapToObj(i -> line.get(line.size() - 1 - i))
                                .collect(joining(",")))
                        .collect(joining("\n")));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingVerifies(String text) throws IOException {
        Verdicts.assertVerified(text, paste(text));
    }

    @Test
    void oneAlteredDigitDisagreesAndNamesTheGroup() throws IOException {
        Driftscope.Outcome outcome = paste(csv().replace("23.25", "23.26"));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(Verdicts.json(outcome).get("verdict").asText()).isEqualTo("engines-disagree");
        assertThat(Verdicts.account(outcome)).contains("BR", "23.26").doesNotContain("DE");
    }

    @Test
    void aResultThatIsCutShortOrOfAnotherQuestionIsRefused() throws IOException {
        assertThat(paste(csv().lines().limit(4).collect(joining("\n"))).refusal())
                .contains("3", "4");
        assertThat(paste(csv().replace(truth.get(1).get(6), "c0123456789")).refusal())
                .contains("question");
    }

    @Test
    void anEngineThatIsDownIsSaidToBe() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        driftscope.run("engine", "add", "down", "--url", "http://127.0.0.1:" + port);

        assertThat(Verdicts.verify(driftscope, orders.folder(), "down", List.of())
                        .refusal())
                .contains("down")
                .containsIgnoringCase("reach");
    }
}
