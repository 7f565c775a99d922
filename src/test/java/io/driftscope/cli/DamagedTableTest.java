package io.driftscope.cli;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.ForeignFiles;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Snapshot;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A missing, truncated or damaged file is named, and never read as fewer rows. */
class DamagedTableTest {
    @TempDir
    Path folder;

    private Driftscope driftscope;
    private TestTable table;

    @BeforeEach
    void start() {
        driftscope = new Driftscope(folder.resolve("home"));
        table = TestTable.create(folder.resolve("table"), 2, "id long, country string");
    }

    private String refusal() {
        return driftscope.diff(table.folder(), "--metric", "sum(id)").refusal();
    }

    private Path appendFile() {
        table.append(IntStream.range(0, 500).mapToObj(id -> row(id, "c" + id)).toList());
        return Path.of(table.tasks().keySet().iterator().next());
    }

    @Test
    void aMissingDataFile() throws IOException {
        Path file = appendFile();
        Files.delete(file);

        assertThat(refusal()).contains("missing", file.toString());
    }

    @ParameterizedTest
    @CsvSource({"PARQUET,0", "PARQUET,0.9", "ORC,0", "ORC,0.9", "AVRO,0", "AVRO,0.9", "AVRO,0.999"})
    void aTruncatedDataFile(FileFormat format, double kept) throws IOException {
        table.format(format);
        Path file = appendFile();
        ForeignFiles.truncate(file, (long) (Files.size(file) * kept));

        assertThat(refusal()).contains(file.toString(), "truncated");
    }

    @Test
    void aDataFileThatIsDamagedInside() throws IOException {
        Path file = appendFile();
        table.appendFiles(Stream.of(1, 2, 3)
                .flatMap(id -> table.files().data(List.of(row(id))).stream())
                .toList());
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 4, 300, (byte) 0x7f);
        Files.write(file, bytes);

        assertThat(driftscope
                        .diff(table.folder(), "--from", "empty", "--metric", "sum(id)")
                        .refusal())
                .contains(file.toString(), "damaged");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
    void aTruncatedOrMissingDeleteFile(FileFormat format) throws IOException {
        appendFile();
        table.format(format).deleteByPosition(TestTable.where("id", 1));
        Path deletes = Path.of(
                table.tasks().values().iterator().next().deletes().get(0).location());

        ForeignFiles.truncate(deletes, Files.size(deletes) - 20);
        assertThat(refusal()).contains("truncated", deletes.toString());
        Files.delete(deletes);
        assertThat(refusal()).contains("missing", deletes.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"list", "data", "deletes"})
    void aManifestThatIsCutInsideItsLastBlock(String which) throws IOException {
        appendFile();
        table.deleteByPosition(TestTable.where("id", 1));
        Snapshot head = table.iceberg().currentSnapshot();
        Path file = Path.of(
                switch (which) {
                    case "list" -> head.manifestListLocation();
                    case "data" ->
                        head.dataManifests(table.iceberg().io()).get(0).path();
                    default -> head.deleteManifests(table.iceberg().io()).get(0).path();
                });
        ForeignFiles.truncate(file, Files.size(file) - 30);

        assertThat(refusal()).contains("cut short");
        assertThat(driftscope
                        .run("history", table.folder().toString(), "--metric", "sum(id)")
                        .refusal())
                .contains("cut short");
    }
}
