package io.driftscope.file;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputGateTest {
    private static final String EXPORT = "changes TABLE --out";
    private static final String BASELINE = "baseline save TABLE --out";
    private static final String BUNDLE = "bundle export TABLE --out";
    private static final String RUNBOOK = "runbook TABLE --out";
    private static final String JSON = "check CHECKS --json";

    @TempDir
    Path folder;

    @TempDir
    Path home;

    private TestTable orders;
    private TestTable other;
    private Driftscope driftscope;

    @BeforeEach
    void write() throws IOException {
        orders = TestTable.create(
                folder.resolve("orders"), 2, "id long, dbt_valid_from timestamp, dbt_valid_to timestamp");
        orders.append(row(1, LocalDateTime.of(2024, 3, 1, 0, 0), null));
        orders.append(row(2, LocalDateTime.of(2024, 3, 1, 0, 0), null));
        other = TestTable.create(folder.resolve("other"), 2, "id long");
        other.append(row(1));
        Files.writeString(
                folder.resolve("checks.yaml"),
                "version: 1\nchecks:\n  - {name: rows, table: ./orders, metric: count(*), max_change: 500%}\n");
        driftscope = new Driftscope(home);
    }

    private Driftscope.Outcome run(String command, Path target) {
        return driftscope.run(Stream.concat(
                        Stream.of(command.split(" ", -1))
                                .map(word -> word.replace(
                                                "TABLE", orders.folder().toString())
                                        .replace(
                                                "CHECKS",
                                                folder.resolve("checks.yaml").toString())),
                        Stream.of(target.toString()))
                .toArray(String[]::new));
    }

    private Map<Path, Integer> contents() throws IOException {
        Map<Path, Integer> contents = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.toList()) {
                contents.put(path, Files.isRegularFile(path) ? Arrays.hashCode(Files.readAllBytes(path)) : 0);
            }
        }
        return contents;
    }

    /** Returns the message, once it is sure that no file was added or changed. */
    private String refusal(String command, Path target) throws IOException {
        Map<Path, Integer> before = contents();
        String message = run(command, target).refusal();
        assertThat(contents()).as(command + " " + target).isEqualTo(before);
        return message;
    }

    private static Path dataFile(TestTable table) {
        return Path.of(table.tasks().keySet().iterator().next());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                EXPORT,
                BASELINE,
                BUNDLE,
                RUNBOOK,
                JSON,
                "sql TABLE FROM(b) --out",
                "scd2 state TABLE --key id --out",
                "scd2 audit TABLE --key id --out",
                "check CHECKS --junit",
                "check CHECKS --markdown",
                "check CHECKS --bundles",
                "demo"
            })
    void noCommandWritesIntoATableThatItDoesNotEvenRead(String command) throws IOException {
        for (Path target : List.of(
                dataFile(other),
                other.folder().resolve("new/deeper/rows.csv"),
                folder.resolve("missing/../other/rows.csv"),
                Files.createSymbolicLink(folder.resolve("link.parquet"), dataFile(other)),
                Files.createSymbolicLink(folder.resolve("dangling.csv"), Path.of("other/rows.csv")),
                Files.createSymbolicLink(
                                folder.resolve("inside"), other.folder().resolve("metadata"))
                        .resolve("../rows.csv"))) {
            assertThat(refusal(command, target)).contains("the folder of the table " + other.folder());
        }
    }

    @Test
    void aTablesFolderThatIsALinkToAnotherDiskIsStillTheTables() throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        Path link = Files.createSymbolicLink(other.folder().resolve("archive"), disk);

        assertThat(refusal(EXPORT, link.resolve("rows.csv"))).contains("never writes to a table");
    }

    @Test
    void aHardLinkToATablesFileIsRefused() throws IOException {
        Path data = Files.createLink(folder.resolve("data.parquet"), dataFile(other));
        Path metadata = Files.createLink(
                folder.resolve("report.json"), Path.of(other.metadata().metadataFileLocation()));

        assertThat(refusal(EXPORT, data)).contains("hard link");
        assertThat(refusal(JSON, data)).contains("Parquet file");
        assertThat(refusal(JSON, metadata)).contains("Iceberg metadata file");
    }

    @Test
    void dataThatATableKeepsElsewhereIsRefusedOnceTheTableIsOpen() throws IOException {
        Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        other.property("write.data.path", "file://" + elsewhere);

        assertThat(refusal("sql TABLE FROM\"" + other.folder() + "@main\" --out", elsewhere.resolve("rows.csv")))
                .contains("the table other keeps its files there");
    }

    @Test
    void aFileThatWasAddedToATableWhereItLayIsRefused() throws IOException {
        DataFile written = orders.files().data(List.of(row(3, null, null))).get(0);
        Path imported = Files.move(Path.of(written.location()), folder.resolve("imported.parquet"));
        orders.appendFiles(List.of(DataFiles.builder(orders.iceberg().spec())
                .copy(written)
                .withPath(imported.toString())
                .build()));

        assertThat(refusal(EXPORT, imported)).contains("a data file of the table orders");
    }

    @Test
    void anOutputReplacesItsOwnKindButNoBaselineOrBundle() throws IOException {
        // The endings mislead on purpose.
        Map<String, Path> written = Map.of(
                BASELINE, folder.resolve("baseline.csv"),
                BUNDLE, folder.resolve("bundle.xlsx"),
                EXPORT, folder.resolve("rows.parquet"),
                RUNBOOK, folder.resolve("runbook.md"),
                JSON, folder.resolve("report.json"));
        written.forEach((command, file) -> {
            assertThat(run(command, file).status()).as(command).isZero();
            assertThat(run(command, file).status()).as(command).isZero();
        });

        for (String command : List.of(EXPORT, RUNBOOK, JSON, BUNDLE)) {
            assertThat(refusal(command, written.get(BASELINE))).contains("it is a baseline");
        }
        for (String command : List.of(EXPORT, RUNBOOK, JSON, BASELINE)) {
            assertThat(refusal(command, written.get(BUNDLE))).contains("it is a bundle");
        }
    }

    @Test
    void inputsAreNotReplaced() throws IOException, SQLException {
        Path catalog = folder.resolve("catalog.db");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + catalog);
                Statement statement = database.createStatement()) {
            statement.execute("CREATE TABLE iceberg_tables (catalog_name TEXT)");
        }
        Path manifest = Files.writeString(
                folder.resolve("manifest.json"),
                "{\"metadata\": {\"dbt_schema_version\": \"https://schemas.getdbt.com/dbt/manifest/v12.json\"}}");
        Path settings = Files.writeString(home.resolve("settings.yaml"), "version: 1\n");
        Path checks = folder.resolve("checks.yaml");

        assertThat(refusal(RUNBOOK, catalog)).contains("SQLite database");
        assertThat(refusal(JSON, manifest)).contains("dbt artifact");
        assertThat(refusal(BASELINE, settings)).contains("the settings file");
        assertThat(refusal(JSON, home.resolve("investigations/x.json"))).contains("investigations");
        assertThat(refusal(JSON, checks)).contains("the check file");
        assertThat(refusal(JSON, Files.createLink(folder.resolve("alias.json"), checks)))
                .contains("the check file");
        assertThat(settings).hasContent("version: 1");
    }

    @Test
    void twoOutputsCannotShareAFile() throws IOException {
        Path shared = folder.resolve("out");
        assertThat(refusal("check CHECKS --junit " + shared + " --json", folder.resolve("./out")))
                .contains("another report");

        Files.writeString(
                folder.resolve("checks.yaml"),
                "version: 1\nchecks:\n  - {name: rows, table: ./orders, metric: count(*), max_change: 1, baseline: out}\n");
        assertThat(refusal(JSON, shared)).contains("the baseline of a check");
    }

    @Test
    void placesBesideATableAreAllowed() throws IOException {
        Files.copy(Path.of(other.metadata().metadataFileLocation()), folder.resolve("v2.metadata.json"));

        for (Path target : List.of(folder.resolve("orders.csv"), folder.resolve("other/../other2/rows.csv"))) {
            assertThat(run(EXPORT, target).status()).isZero();
            assertThat(Files.readAllLines(target.normalize())).hasSize(2);
        }
    }

    @Test
    void aLinkIsWrittenThroughAndALoopIsRefused() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("latest.csv"), Path.of("rows.csv"));
        Path loop = Files.createSymbolicLink(folder.resolve("loop.csv"), Path.of("loop.csv"));

        assertThat(run(EXPORT, link).status()).isZero();
        assertThat(link).isSymbolicLink();
        assertThat(Files.readAllLines(folder.resolve("rows.csv"))).hasSize(2);
        assertThat(refusal(EXPORT, loop)).contains("loop");
    }
}
