package io.driftscope.scan;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.ForeignFiles;
import io.driftscope.testing.Probe;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which metadata file is current, and how little of what it claims is trusted. */
class MetadataTest {
    @TempDir
    Path folder;

    private Driftscope driftscope;
    private TestTable table;

    @BeforeEach
    void start() {
        driftscope = new Driftscope(folder.resolve("home"));
        table = TestTable.create(folder.resolve("table"), 1, "id long");
        table.append(row(1), row(2));
        table.append(row(3));
    }

    private String count(Path source, String... options) {
        return Probe.change(driftscope.diff(source, options).json().path("total"));
    }

    private void editSnapshots(Consumer<ObjectNode> edit) throws IOException {
        ForeignFiles.editMetadata(
                table, metadata -> metadata.path("snapshots").forEach(snapshot -> edit.accept((ObjectNode) snapshot)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "", "1710072000\n", "00001-7c1d"})
    void aStaleOrOddHintDoesNotHideTheNewestVersion(String hint) throws IOException {
        IntStream.range(0, 7).forEach(step -> table.property("step", "" + step));
        table.append(row(4));
        Files.writeString(table.folder().resolve("metadata/version-hint.text"), hint);
        Files.writeString(table.folder().resolve("metadata/.v12.metadata.json.crc"), "crc");

        assertThat(count(table.folder())).isEqualTo("3 -> 4");
    }

    @Test
    void twoFilesOfOneVersionAreFlagged() throws IOException {
        Path newest = ForeignFiles.metadataFile(table);
        Files.copy(newest, newest.resolveSibling("00003-failed.metadata.json"));

        assertThat(driftscope.diff(table.folder()).flags()).containsExactly("ambiguous-metadata");
    }

    @Test
    void aTableMadeAgainInPlaceWinsOverTheHigherNumbersOfTheOldOne() throws IOException {
        TestTable again =
                TestTable.create(folder.resolve("again"), 2, "id long").at(TestTable.START.plusSeconds(86_400));
        again.append(row(9));
        ForeignFiles.editMetadata(
                again,
                metadata -> metadata.put("location", table.folder().toString()).remove("metadata-log"));
        Files.copy(ForeignFiles.metadataFile(again), table.folder().resolve("metadata/00001-again.metadata.json"));

        Driftscope.Outcome outcome = driftscope.diff(table.folder());
        assertThat(Probe.change(outcome.json().path("total"))).isEqualTo("0 -> 1");
        assertThat(outcome.flags()).containsExactly("ambiguous-metadata");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v3.gz.metadata.json", "v3.metadata.json.gz", "v3.gzip.metadata.json"})
    void compressedMetadataIsKnownByItsContent(String name) throws IOException {
        Path plain = ForeignFiles.metadataFile(table);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(plain.resolveSibling(name)))) {
            Files.copy(plain, out);
        }
        Files.delete(plain);

        assertThat(count(table.folder())).isEqualTo("2 -> 3");
    }

    @Test
    void aMetadataFileOfAnyNameOpensTheTableAsItThenStood() throws IOException {
        assertThat(count(Files.copy(
                        table.folder().resolve("metadata/v2.metadata.json"), folder.resolve("pointer.json"))))
                .isEqualTo("0 -> 2");
    }

    @Test
    void snapshotsNeedNoSummarySchemaIdOrManifestList() throws IOException {
        editSnapshots(snapshot -> {
            ArrayNode manifests = snapshot.putArray("manifests");
            table.iceberg()
                    .snapshot(snapshot.path("snapshot-id").asLong())
                    .allManifests(table.iceberg().io())
                    .forEach(manifest -> manifests.add(manifest.path()));
            snapshot.remove(List.of("summary", "schema-id", "manifest-list"));
        });

        assertThat(count(table.folder(), "--metric", "sum(id)")).isEqualTo("3 -> 6");
        assertThat(driftscope.run("snapshots", table.folder().toString()).out()).contains("" + table.head());
    }

    @Test
    void summariesAndOperationLabelsAreNotTrusted() throws IOException {
        editSnapshots(snapshot ->
                snapshot.putObject("summary").put("operation", "replace").put("total-records", "99"));

        assertThat(count(table.folder())).isEqualTo("2 -> 3");
    }

    @Test
    void versionOneFilesTakeDeletesAfterAnUpgradeAndACompactionMovesNothing() {
        table.property("format-version", "2").deleteByEquality(List.of("id"), List.of(row(1)));
        table.deleteByPosition(where("id", 3), row(10));
        table.compact(record -> true);

        assertThat(count(table.folder(), "--from", "main~3", "--metric", "sum(id)"))
                .isEqualTo("6 -> 12");
        assertThat(driftscope
                        .diff(table.folder(), "--by", "id")
                        .json()
                        .path("groups")
                        .valueStream()
                        .map(Probe::change))
                .containsExactly("1 -> 1", "1 -> 1");
    }

    @Test
    void aPartitionTransformThatIsUnknownPrunesNothing() throws IOException {
        table.repartition(spec -> spec.addField(Expressions.bucket("id", 4))).append(row(4), row(5));
        ForeignFiles.editMetadata(
                table,
                metadata -> metadata.findParents("transform")
                        .forEach(field -> ((ObjectNode) field).put("transform", "zorder")));

        assertThat(count(table.folder(), "--where", "id IN (3, 5)")).isEqualTo("1 -> 2");
    }

    @Test
    void aLaterFormatVersionIsRefused() throws IOException {
        ForeignFiles.editMetadata(table, metadata -> metadata.put("format-version", 4));

        assertThat(driftscope.diff(table.folder()).refusal()).contains("format version 4", "1 to 3");
    }

    @Test
    void aDamagedNewestFileIsRefusedAndNotPassedOver() throws IOException {
        ForeignFiles.truncate(ForeignFiles.metadataFile(table), 200);

        assertThat(driftscope.diff(table.folder()).refusal()).contains("v3.metadata.json", "damaged");
    }
}
