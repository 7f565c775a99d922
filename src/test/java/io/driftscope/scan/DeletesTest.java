package io.driftscope.scan;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.ForeignFiles;
import io.driftscope.testing.Probe;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows a delete file removes. */
class DeletesTest {
    @TempDir
    Path folder;

    private Driftscope driftscope;
    private Probe probe;

    @BeforeEach
    void start() {
        driftscope = new Driftscope(folder.resolve("home"));
        probe = new Probe(driftscope);
    }

    private TestTable table(int version, String columns) {
        return TestTable.create(folder.resolve("table"), version, columns);
    }

    @Test
    void anUpsertsOwnRowsEscapeItsEqualityDeletesButNotItsPositionDeletes() {
        TestTable table = table(2, "id long, v string");
        table.append(row(1, "old"), row(2, "old"));
        DataFile upserted =
                table.files().data(List.of(row(1, "draft"), row(1, "new"))).get(0);
        table.commit(table.iceberg()
                .newRowDelta()
                .addRows(upserted)
                .addDeletes(
                        table.files().equalityDeletes(table.iceberg().schema().select("id"), List.of(row(1))))
                .addDeletes(table.files().positionDeletes(upserted, Map.of(upserted.location(), List.of(0L)))));

        assertThat(probe.rows(table, "id", "v")).containsExactly("1|new", "2|old");
    }

    @Test
    void aRewrittenFileThatKeepsItsSequenceNumberStaysSubjectToLaterDeletes() {
        TestTable table = table(2, "id long");
        long first = table.append(row(1), row(2));
        DataFile original = table.tasks().values().iterator().next().file();
        table.deleteByEquality(List.of("id"), List.of(row(1)));
        table.commit(table.iceberg()
                .newRewrite()
                .validateFromSnapshot(first)
                .dataSequenceNumber(1)
                .deleteFile(original)
                .addFile(table.files().data(List.of(row(1), row(2))).get(0)));

        assertThat(probe.rows(table, "id")).containsExactly("2");
    }

    @Test
    void aNullKeyDeletesNullsAndNothingElse() {
        TestTable table = table(2, "id long, v string");
        table.append(row(1, "a"), row(null, "b"), row(3, "c"));
        table.deleteByEquality(List.of("id"), List.of(row(1)));
        assertThat(probe.rows(table, "v")).containsExactly("b", "c");

        table.deleteByEquality(List.of("id"), List.of(row()));
        assertThat(probe.rows(table, "v")).containsExactly("c");
    }

    @Test
    void aKeyColumnThatOlderFilesLackReadsAsNullThere() {
        TestTable table = table(2, "id long");
        table.append(row(1));
        table.alter(change -> change.addColumn("tag", Types.StringType.get())).append(row(2, "x"), row(3, "y"));
        table.deleteByEquality(List.of("tag"), List.of(row(), row("y")));

        assertThat(probe.rows(table, "id")).containsExactly("2");
    }

    @Test
    void equalityDeletesStayInTheirPartitionAndSpecUnlessGlobal() {
        TestTable table = table(2, "id long, part string");
        table.append(row(1, "a"));
        List<DataFile> files = table.partitionBy("part")
                .files()
                .data(List.of(row(1, "a"), row(2, "a"), row(1, "b"), row(2, "b"), row(3, "b")));
        table.appendFiles(files);
        Schema key = table.iceberg().schema().select("id");
        table.commit(table.iceberg()
                .newRowDelta()
                .addDeletes(table.files().equalityDeletes(key, List.of(1), files.get(0), List.of(row(1))))
                .addDeletes(table.files().equalityDeletes(key, List.of(1), files.get(1), List.of(row(2)))));
        assertThat(probe.rows(table, "id", "part")).containsExactly("1|a", "1|b", "2|a", "3|b");

        table.deleteByEquality(List.of("id"), List.of(row(1)));
        assertThat(probe.rows(table, "id", "part")).containsExactly("2|a", "3|b");
    }

    @Test
    void eachDeleteFileMatchesOnItsOwnKeyColumnsOnly() {
        TestTable table = table(2, "id long, code string, v string");
        table.append(row(1, "p", "a"), row(2, "q", "b"), row(3, "r", "c"), row(4, "r", "d"));
        table.deleteByEquality(List.of("id", "code"), List.of(row(3, "r"), row(4, "p")));
        table.commit(table.iceberg()
                .newRowDelta()
                .addDeletes(table.files()
                        .equalityDeletes(table.iceberg().schema(), List.of(2), null, List.of(row(99, "q", "zzz")))));

        assertThat(probe.rows(table, "v")).containsExactly("a", "d");
        // The bounds of a delete file's other columns say nothing about the rows that it deletes.
        assertThat(probe.rows(table.folder(), List.of("--where", "v = 'b'"), "v"))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
    void keysOfEveryTypeMatchAcrossFormats(FileFormat format) {
        TestTable table =
                table(3, "d decimal(9,2), day date, tz timestamptz, ns timestamptz_ns, u uuid, bin binary, t time");
        Function<String, Row> at = nanos -> row(
                "-1.50",
                "1969-12-31",
                "2024-03-10T01:02:03.000004Z",
                "2024-03-10T01:02:03.12345678" + nanos + "Z",
                "f79c3e09-677c-4bbd-a479-3f349cb785e7",
                "x",
                "10:00:00.000001");
        table.append(at.apply("1"), at.apply("2"));
        table.format(format).deleteByEquality(List.of("d", "day", "tz", "ns", "u", "bin", "t"), List.of(at.apply("1")));

        assertThat(probe.rows(table, "epoch_ns(ns) % 10")).containsExactly("2");
    }

    @Test
    void anEqualityDeleteFileWithoutItsKeyIsRefused() {
        TestTable table = table(2, "id long, v string");
        table.append(row(1, "a"), row(null, "b"));
        DeleteFile other =
                table.files().equalityDeletes(table.iceberg().schema().select("v"), List.of(row("a")));
        table.commit(table.iceberg()
                .newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(table.iceberg().spec())
                        .ofEqualityDeletes(1)
                        .withPath(other.location())
                        .withFileSizeInBytes(other.fileSizeInBytes())
                        .withRecordCount(1)
                        .build()));

        assertThat(driftscope.diff(table.folder()).refusal()).contains(other.location(), "lacks a column");
    }

    @Test
    void aKeyInsideANullStructIsNull() {
        TestTable table = TestTable.create(
                folder.resolve("table"),
                2,
                new Schema(
                        optional(1, "id", Types.LongType.get()),
                        optional(2, "s", Types.StructType.of(optional(3, "k", Types.IntegerType.get())))));
        table.append(row(1, row(7)), row(2, row(8)), row(3, null), row(4, row()));
        table.commit(table.iceberg()
                .newRowDelta()
                .addDeletes(table.files()
                        .equalityDeletes(
                                table.iceberg().schema().select("s.k"),
                                List.of(3),
                                null,
                                List.of(row(row(7)), row(row())))));

        assertThat(probe.rows(table, "id")).containsExactly("2");
    }

    @Test
    void aKeyStillDeletesAfterItIsPromotedRenamedDroppedAndForgotten() {
        TestTable table = table(2, "v string, k int");
        table.append(row("a", 1), row("b", 2), row("c", 3));
        table.deleteByEquality(List.of("k"), List.of(row(1)));
        table.alter(change -> change.updateColumn("k", Types.LongType.get()).renameColumn("k", "code"));
        table.deleteByEquality(List.of("code"), List.of(row(2), row(1L << 40)));
        table.alter(change -> change.deleteColumn("code")).append(row("d"));
        assertThat(probe.rows(table, "v")).containsExactly("c", "d");

        table.iceberg()
                .expireSnapshots()
                .expireOlderThan(Long.MAX_VALUE)
                .cleanExpiredMetadata(true)
                .deleteWith(path -> {})
                .commit();
        assertThat(table.iceberg().schemas()).hasSize(1);
        assertThat(probe.rows(table, "v")).containsExactly("c", "d");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void positionsCountOverAllRowGroupsOfEachFile(int version) {
        TestTable table = table(version, "id long").property(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, "200");
        table.append(IntStream.range(0, 1000).mapToObj(id -> row(id)).toList());
        table.append(IntStream.range(1000, 2000).mapToObj(id -> row(id)).toList());
        table.append(row(5000));
        table.deleteByPosition(where("id", 0, 999, 1500));
        table.deleteByPosition(where("id", 450, 1999));

        assertThat(table.tasks().values().iterator().next().file().splitOffsets())
                .hasSizeGreaterThan(2);
        assertThat(Probe.change(driftscope
                        .diff(table.folder(), "--from", "main~2", "--metric", "sum(id + 1)")
                        .json()
                        .path("total")))
                .isEqualTo("2006001 -> " + (2006001 - 1 - 1000 - 1501 - 451 - 2000));
        assertThat(probe.rows(table.folder(), List.of("--where", "id BETWEEN 449 AND 451"), "id"))
                .containsExactly("449", "451");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void deletesOfAMovedTableStillNameTheOldPaths(int version) throws IOException {
        TestTable table = table(version, "id long");
        table.append(row(1), row(2), row(3));
        table.deleteByPosition(where("id", 1));
        table.deleteByEquality(List.of("id"), List.of(row(2)));

        assertThat(probe.rows(Files.move(table.folder(), folder.resolve("moved")), List.of(), "id"))
                .containsExactly("3");
    }

    @Test
    void aDeleteThatSpellsThePathWithAnotherSchemeDeletesNothingAndIsFlagged() {
        TestTable table = table(2, "id long");
        DataFile file = table.files().data(List.of(row(1), row(2))).get(0);
        table.appendFiles(List.of(file));
        table.commit(table.iceberg()
                .newRowDelta()
                .addDeletes(table.files().positionDeletes(file, Map.of("file:" + file.location(), List.of(0L)))));

        Driftscope.Outcome outcome = driftscope.diff(table.folder());
        assertThat(Probe.change(outcome.json().path("total"))).isEqualTo("2 -> 2");
        assertThat(outcome.flags()).contains("delete-path-mismatch");
    }

    @Test
    void vectorsShareAFileReplaceOlderDeletesAndNeedNoFooter() throws IOException {
        TestTable table = table(2, "id long");
        table.append(row(1), row(2), row(3), row(4));
        table.append(row(5), row(6), row(7));
        table.deleteByPosition(where("id", 1));
        table.property("format-version", "3").deleteByPosition(where("id", 2, 7));
        table.deleteByEquality(List.of("id"), List.of(row(3)));
        List<DeleteFile> vectors = table.tasks().values().stream()
                .flatMap(task -> task.deletes().stream())
                .filter(delete -> delete.format() == FileFormat.PUFFIN)
                .toList();
        assertThat(vectors)
                .hasSize(2)
                .extracting(DeleteFile::location)
                .containsOnly(vectors.get(0).location());
        Path puffin = Path.of(vectors.get(0).location());
        long end = vectors.stream()
                .mapToLong(vector -> vector.contentOffset() + vector.contentSizeInBytes())
                .max()
                .orElseThrow();

        ForeignFiles.truncate(puffin, end);
        assertThat(probe.rows(table, "id")).containsExactly("4", "5", "6");

        ForeignFiles.truncate(puffin, end - 1);
        assertThat(driftscope.diff(table.folder()).refusal()).contains("deletion vector", puffin.toString());
    }
}
