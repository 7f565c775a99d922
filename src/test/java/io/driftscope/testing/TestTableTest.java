package io.driftscope.testing;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other tests trust the builder and the oracle, so these hold them to figures worked out by hand. */
class TestTableTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"2,PARQUET", "3,ORC", "2,AVRO"})
    void everyKindOfCommitLeavesTheRowsThatItShould(int version, FileFormat format) {
        TestTable table = TestTable.create(folder, version, "id long, part string")
                .format(format)
                .partitionBy("part");
        long first = table.append(row(1, "a"), row(2, "a"), row(3, "a"), row(4, null), row(5, "b"));
        table.deleteByPosition(where("id", 1));
        table.deleteByPosition(where("id", 2), row(6, "b"));
        table.deleteByEquality(List.of("id"), List.of(row(4), row(7)), row(7, "a"));
        table.copyOnWrite(where("id", 5));
        long last = table.summary("job", "tidy").compact(record -> true);

        assertThat(table.oracle().rows(first)).hasSize(5);
        assertThat(table.oracle().rows(last)).extracting(row -> row.get(1)).containsExactlyInAnyOrder(3L, 6L, 7L);
        assertThat(table.iceberg().snapshot(last).summary()).containsEntry("job", "tidy");
        assertThat(table.iceberg().snapshot(last).timestampMillis())
                .isEqualTo(TestTable.START.plus(TestTable.STEP.multipliedBy(5)).toEpochMilli());
    }

    @Test
    void aSeedGivesOneHistory() {
        RandomHistory one = RandomHistory.write(folder.resolve("one/t"), 1, RandomHistory.Step.values().length + 1);
        RandomHistory other = RandomHistory.write(folder.resolve("other/t"), 1, RandomHistory.Step.values().length + 1);

        assertThat(one.steps()).contains(RandomHistory.Step.values());
        assertThat(one.snapshots()).isEqualTo(other.snapshots());
        assertThat(one.table().liveRows().stream().map(Oracle.StoredRow::record))
                .containsExactlyElementsOf(other.table().liveRows().stream()
                        .map(Oracle.StoredRow::record)
                        .toList());
    }
}
