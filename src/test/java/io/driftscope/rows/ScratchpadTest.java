package io.driftscope.rows;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScratchpadTest extends RowCommandsFixture {
    private TestTable table;

    @BeforeEach
    void commitTwice() {
        table = table("id int, amount int");
        table.append(row(1, 10), row(2, 20));
        table.tag("close");
        table.copyOnWrite(where("id", 2), row(2, 25));
    }

    private String rows(String query) {
        return json("sql", table, "--key", "id", query).path("rows").toString().replace("\"", "");
    }

    @Test
    void theViewsHoldBothSidesTheChangesAndAnySnapshot() {
        TestTable other = TestTable.create(folder.resolve("other"), 2, "id int, name string");
        other.append(row(2, "two"));

        assertThat(rows("SELECT (SELECT sum(amount) FROM a), (SELECT sum(amount) FROM b);"))
                .isEqualTo("[[30,35]]");
        assertThat(rows("SELECT _change_type, amount FROM changes ORDER BY 2"))
                .isEqualTo("[[UPDATE_BEFORE,20],[UPDATE_AFTER,25]]");
        assertThat(rows("WITH old AS (FROM \"@close\") SELECT name, amount FROM old JOIN \"" + other.folder()
                        + "@main\" USING (id)"))
                .isEqualTo("[[two,20]]");
        assertThat(run("sql", table, "SELECT amont FROM b").refusal()).contains("amont");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COPY b TO '%s/data/copy.csv'",
                "SELECT 1; SELECT 2",
                "CREATE TABLE t AS FROM b",
                "SET threads = 1",
                "ATTACH '%s/data/x.db'",
                "FROM read_parquet('%s/data/*.parquet')",
                "FROM '%s/data/*.parquet'",
                "FROM glob('%s/*')",
                "FROM query('FROM b')"
            })
    void onlyOneSelectOverTheViewsRuns(String query) throws IOException {
        List<Path> before = filesOfTheTable();

        assertThat(run("sql", table, query.replace("%s", table.folder().toString()))
                        .refusal())
                .startsWith("driftscope: ");
        assertThat(filesOfTheTable()).isEqualTo(before);
    }

    private List<Path> filesOfTheTable() throws IOException {
        try (Stream<Path> files = Files.walk(table.folder())) {
            return files.sorted().toList();
        }
    }
}
