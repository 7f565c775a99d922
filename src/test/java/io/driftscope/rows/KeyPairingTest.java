package io.driftscope.rows;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unique keys are paired by one join, and repeated ones are numbered first. Both must count alike. */
class KeyPairingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "1, 2, 3",
        "1, 2, 2",
        "-9223372036854775808, 0, 9223372036854775807",
        "-9223372036854775808, -9223372036854775807, -9223372036854775807",
        "9223372036854775805, 9223372036854775806, 9223372036854775807",
        "1, , 3",
        "1, , "
    })
    void aThirdRowIsInsertedWhetherOrNotItsKeyIsNew(Long first, Long second, Long third) {
        TestTable table = TestTable.create(folder.resolve("table"), 2, "id long, amount int");
        table.append(row(first, 10), row(second, 20));
        table.copyOnWrite(old -> true, row(first, 11), row(second, 20), row(third, 20));

        JsonNode changes = new Driftscope(folder.resolve("home"))
                .run("changes", table.folder().toString(), "--key", "id", "--format", "json")
                .json();

        assertThat(Stream.of("inserted", "deleted", "updated")
                        .map(kind -> changes.get(kind).asInt()))
                .containsExactly(1, 0, 1);
    }
}
