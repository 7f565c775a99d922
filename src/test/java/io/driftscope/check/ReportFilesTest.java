package io.driftscope.check;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportFilesTest {
    @TempDir
    Path folder;

    private Path checks;
    private Driftscope driftscope;

    @BeforeEach
    void passOnce() throws IOException {
        TestTable orders = TestTable.create(folder.resolve("orders"), 2, "id long");
        orders.append(row(1));
        orders.append(row(2));
        checks = Files.writeString(
                folder.resolve("checks.yaml"),
                "version: 1\nchecks:\n  - {name: rows, table: ./orders, metric: count(*), max_change: 5}\n");
        driftscope = new Driftscope(folder.resolve("home"));
        assertThat(check().status()).isZero();
    }

    /** The further options come first, so that a mistake in them is met before the reports are named. */
    private Driftscope.Outcome check(String... options) {
        return driftscope.run(Stream.of(
                        Stream.of("check", checks.toString()),
                        Stream.of(options),
                        Stream.of(
                                "--junit=" + folder.resolve("r.xml"),
                                "--json",
                                folder.resolve("r.json").toString(),
                                "--markdown",
                                folder.resolve("r.md").toString()))
                .flatMap(words -> words)
                .toArray(String[]::new));
    }

    private void assertAllBroken(String reason) throws Exception {
        assertThat(DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(folder.resolve("r.xml").toFile())
                        .getElementsByTagName("error")
                        .item(0)
                        .getTextContent())
                .contains(reason);
        assertThat(new ObjectMapper()
                        .readTree(folder.resolve("r.json").toFile())
                        .get("status")
                        .asText())
                .isEqualTo("broken");
        assertThat(folder.resolve("r.md")).content().contains("1 broken").doesNotContain("passed");
    }

    @ParameterizedTest
    @CsvSource({
        "--only,typo,no check named",
        "--no-such-option,x,could not be started",
        "--format,yaml,could not be started",
        "--max-download,lots,could not be started"
    })
    void aBadOptionLeavesReportsThatSayBroken(String option, String value, String reason) throws Exception {
        check(option, value).refusal();
        assertAllBroken(reason);
    }

    @ParameterizedTest
    @CsvSource({"checks.yaml", "home/settings.yaml"})
    void aDamagedFileIsNamedInTheReports(String name) throws Exception {
        Files.writeString(folder.resolve(name), "checks: [");
        check().refusal();
        assertAllBroken(name);
    }

    @Test
    void aRefusedOutputBreaksTheOtherReports() throws Exception {
        check("--bundles", folder.resolve("orders/bundles").toString()).refusal();
        assertAllBroken("never writes to a table");
    }

    @Test
    void helpLeavesTheReportsAlone() {
        assertThat(check("--help").status()).isZero();
        assertThat(folder.resolve("r.md")).content().contains("1 passed");
    }

    @Test
    void mixedUpArgumentsDoNotCostTheCheckFile() throws IOException {
        String before = Files.readString(checks);

        driftscope.run("check", "--junit", checks.toString()).refusal();
        driftscope
                .run(
                        "check",
                        "--junit",
                        checks.toString(),
                        folder.resolve("new.xml").toString())
                .refusal();

        assertThat(checks).hasContent(before);
    }
}
