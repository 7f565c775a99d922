package io.driftscope.file;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that lie outside any table, and that only their content can protect. */
class ReplacedFilesTest {
    @TempDir
    Path folder;

    private Driftscope driftscope;
    private TestTable table;

    @BeforeEach
    void write() {
        driftscope = new Driftscope(folder.resolve("home"));
        table = TestTable.create(folder.resolve("table"), 2, "id long");
        table.append(row(1));
    }

    @Test
    void anExportReplacesAnEarlierExportButNoOtherParquetFile() throws IOException {
        Path dataFile = Path.of(table.tasks().keySet().iterator().next());
        Path elsewhere = Files.copy(dataFile, folder.resolve("elsewhere.parquet"));
        Path export = folder.resolve("export.parquet");

        assertThat(export(elsewhere).refusal()).contains("a Parquet file that Driftscope did not write");
        assertThat(elsewhere).hasSameBinaryContentAs(dataFile);
        assertThat(export(export).status()).isZero();
        assertThat(export(export).status()).isZero();
    }

    private Driftscope.Outcome export(Path target) {
        return driftscope.run("changes", table.folder().toString(), "--out", target.toString());
    }

    @ParameterizedTest
    @CsvSource({"baseline, save, base.json", "bundle, export, evidence.zip"})
    void aDamagedFileIsNamedAndKept(String command, String action, String name) throws IOException {
        Path file = folder.resolve(name);
        String[] save = {command, action, table.folder().toString(), "--out", file.toString()};
        driftscope.run(save);
        assertThat(driftscope.run(save).status()).as("a whole one is replaced").isZero();
        byte[] damaged = Arrays.copyOf(Files.readAllBytes(file), 200);
        Files.write(file, damaged);

        assertThat(driftscope.run(save).refusal()).contains(name, "damaged");
        assertThat(file).hasBinaryContent(damaged);
    }
}
