package io.driftscope.bundle.inspection;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.bundle.Archive;
import io.driftscope.bundle.Deltas;
import io.driftscope.report.page.Block;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportConsistencyTest {
    private static final List<String> REPORTS = List.of("report.html", "report.json", "summary.md");

    @TempDir
    Path folder;

    private static Archive stored() throws IOException {
        return Archive.read(Path.of("src/test/resources/formats/bundle-1.zip"));
    }

    private Driftscope.Outcome verify(Archive archive) throws IOException {
        return new Driftscope(folder.resolve("home"))
                .run(
                        "bundle",
                        "verify",
                        archive.rehashed().write(folder.resolve("other.zip")).toString());
    }

    @Test
    void otherWordsAndSignsAreNoForgery() throws IOException {
        Archive reworded = stored().replacing("report.html", ">Total<", ">All rows<");
        for (String name : REPORTS) {
            reworded = reworded.replacing(name, "−", "-")
                    .replacing(name, "→", "to")
                    .replacing(name, "54,874", "54874");
        }

        Driftscope.Outcome outcome = verify(reworded);

        assertThat(outcome.status()).as(outcome.out()).isZero();
    }

    @Test
    void anotherDigitSignPercentageOrGroupIsOne() throws IOException {
        for (List<String> forgery : List.of(
                List.of("report.html", "516,556.52", "516,556.53"),
                List.of("report.html", ">BR<", ">FR<"),
                List.of("report.html", "−54,874.31 (", "+54,874.31 ("),
                List.of("report.json", "54,874.31", "54,874"),
                List.of("summary.md", "−1.6%", "−1.7%"),
                List.of("summary.md", "3,380,017.69 → 3,325,143.38", "3,325,143.38 → 3,380,017.69"))) {
            assertThat(verify(stored().replacing(forgery.get(0), forgery.get(1), forgery.get(2)))
                            .out())
                    .as(forgery.toString())
                    .contains(forgery.get(0) + " does not give the figures");
        }
    }

    @Test
    void aDashboardsFormatMayRoundAFigureButNotChangeIt() {
        for (String format : List.of("$#,##0", "0.00M", "+0.0%", "0.0k m2", "R$ 0.00")) {
            List<Deltas> results = Stream.of("-1250000.004", "-1350000.004")
                    .map(after -> new Deltas(
                            List.of(new Deltas.Metric("q1", "DECIMAL(18,3)", true, true, format)),
                            List.of(),
                            new Deltas.Line(
                                    List.of(),
                                    List.of("250000"),
                                    List.of(after),
                                    List.of(new BigDecimal(after)
                                            .subtract(new BigDecimal(250_000))
                                            .toString())),
                            List.of(),
                            0,
                            Map.of()))
                    .toList();
            Block.Lead lead = results.get(0).lead("");
            String shown = lead.label() + ": " + lead.values() + ", " + lead.delta();

            assertThat(results)
                    .as(shown)
                    .map(result -> new ShownFigures(result, 0).isHeadline(shown))
                    .containsExactly(true, false);
        }
    }

    @Test
    void honestFiguresOfEveryKindAreRecognised() throws IOException {
        TestTable table = TestTable.create(folder.resolve("t"), 2, "k string, n long, x double, day date");
        table.append(
                row("a\u202e<b>", 1_000_000_000, 1e-9, "2024-01-01"),
                row(null, 0, 1e30, "2024-01-02"),
                row(" ", -5, 0.1, null));
        table.append(
                row("a\u202e<b>", -1, 2.5e-9, "2024-02-01"),
                row("new\n-1", 3, Double.NaN, null),
                row("NULL", 0, -0.25, "2024-01-01"));
        List<String> metrics = List.of(
                "sum(n) AS \"n-1 *\u001b\"",
                "sum(x)",
                "avg(n)",
                "max(day)",
                "max(k)",
                "min(n)",
                "sum(n) FILTER (WHERE n > 5e9)");
        for (String first : metrics) {
            Path file = folder.resolve(metrics.indexOf(first) + ".zip");
            Driftscope.Outcome exported = new Driftscope(folder.resolve("home"))
                    .run(
                            "bundle",
                            "export",
                            table.folder().toString(),
                            "--metric",
                            first,
                            "--by",
                            "k",
                            "--aggregates-only",
                            "--out",
                            file.toString());
            assertThat(exported.status()).as(exported.err()).isZero();

            Driftscope.Outcome outcome = verify(Archive.read(file));

            assertThat(outcome.status()).as(first + outcome.out()).isZero();
        }
    }
}
