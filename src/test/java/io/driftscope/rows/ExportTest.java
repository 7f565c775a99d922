package io.driftscope.rows;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Matching;
import io.driftscope.file.OutputKind;
import io.driftscope.question.Question;
import io.driftscope.report.export.ExportFormat;
import io.driftscope.report.export.RowExport;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import io.driftscope.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportTest extends RowCommandsFixture {
    private static final long LONG_ID = 9_007_199_254_740_993L;

    private TestTable table;
    private Path exports;

    @BeforeEach
    void commitAwkwardValues() throws IOException {
        table = table("id long, note string");
        table.append(row(LONG_ID, "plain"), row(2, "gone"));
        table.copyOnWrite(where("id", LONG_ID, 2), row(LONG_ID, "=1+1"), row(3, "a;\"b\"\nc"));
        exports = Files.createDirectory(folder.resolve("exports"));
    }

    private Path export(String name, String... options) {
        Path file = exports.resolve(name);
        json(
                "changes",
                table,
                Stream.concat(Stream.of("--key", "id", "--out", file.toString()), Stream.of(options))
                        .toArray(String[]::new));
        return file;
    }

    @Test
    void csvHoldsNoFormula() throws IOException {
        try (CSVParser parser = CSVParser.parse(Files.readString(export("log.csv")), CSVFormat.DEFAULT)) {
            assertThat(parser.stream().map(CSVRecord::toList))
                    .containsExactly(
                            List.of("id", "note", "_change_type"),
                            List.of("2", "gone", "DELETE"),
                            List.of("3", "a;\"b\"\nc", "INSERT"),
                            List.of("" + LONG_ID, "plain", "UPDATE_BEFORE"),
                            List.of("" + LONG_ID, "'=1+1", "UPDATE_AFTER"));
        }
    }

    @Test
    void aWorkbookKeepsFormulasAndLongIdsAsText() throws IOException {
        try (ZipFile workbook = new ZipFile(export("log.xlsx", "--per-commit").toFile())) {
            String sheet = new String(
                    workbook.getInputStream(workbook.getEntry("xl/worksheets/sheet1.xml"))
                            .readAllBytes(),
                    UTF_8);
            assertThat(sheet)
                    .doesNotContain("<f>", "<v>" + LONG_ID, "<v>" + table.head())
                    .contains("=1+1", "" + LONG_ID, "" + table.head());
        }
    }

    @Test
    void jsonLinesNameEachCommit() throws IOException {
        List<String> lines = Files.readAllLines(export("log.jsonl", "--per-commit", "--from", "empty"));

        JsonNode last = new ObjectMapper().readTree(lines.get(lines.size() - 1));
        assertThat(lines).hasSize(6);
        assertThat(last.path("_commit_snapshot_id").textValue()).isEqualTo("" + table.head());
        assertThat(last.path("_change_ordinal").asInt()).isEqualTo(1);
        assertThat(last.path("note").asText()).isEqualTo("=1+1");
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void aCancelledExportLeavesTheOldFile(ExportFormat format) throws IOException {
        Path file = Files.writeString(exports.resolve("log." + format.extension()), "earlier work");
        OpenTable opened = driftscope().wiring().tables().open(table.folder().toString());
        RowQuestion question = RowQuestion.of(
                new Timeline(opened).latestChange(),
                new Matching(List.of("id"), List.of()),
                Question.countingRows(ZoneOffset.UTC),
                Tolerance.NONE);
        Progress progress = Progress.silent();

        try (TableSession session = driftscope().wiring().sessions().open(opened)) {
            assertThatThrownBy(() -> new Changelog(session, question, RowView.ALL).net(progress, staged -> {
                        progress.cancel();
                        return RowExport.toFile(
                                staged,
                                format,
                                new Driftscope(folder.resolve("home"))
                                        .wiring()
                                        .services()
                                        .outputs()
                                        .file(file, OutputKind.EXPORT));
                    }))
                    .isInstanceOf(CancellationException.class);
        }
        assertThat(file).hasContent("earlier work");
        assertThat(exports.toFile().list()).hasSize(1);
    }

    @Test
    void aFailedExportLeavesTheOldFile() throws IOException {
        Path file = Files.writeString(exports.resolve("log.csv"), "earlier work");
        Files.delete(Path.of(table.tasks().keySet().iterator().next()));

        assertThat(run("changes", table, "--out", file.toString()).refusal()).contains("missing");
        assertThat(file).hasContent("earlier work");
        assertThat(exports.toFile().list()).hasSize(1);
    }

    @Test
    void theTablesOwnFolderAndUnknownFormatsAreRefused() {
        assertThat(run(
                                "changes",
                                table,
                                "--out",
                                table.folder().resolve("data/log.csv").toString())
                        .refusal())
                .contains("never writes to a table");
        assertThat(run("changes", table, "--out", exports.resolve("log.txt").toString())
                        .refusal())
                .contains("parquet");
    }
}
