package io.driftscope.cli;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TagNamesTest {
    private @TempDir Path folder;

    private List<String> names(TestTable table, String one, String other) {
        String sql = new Driftscope(folder.resolve("home"))
                .run("retention", table.folder().toString(), "--tag", one, "--tag", other)
                .out();
        return Pattern.compile("CREATE TAG (\\w+)")
                .matcher(sql)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    @Test
    void twoCommitsOfOneSecondGetTwoNames() {
        TestTable table = TestTable.create(folder.resolve("orders"), 2, "id long");
        table.at(TestTable.START).append(row(1));
        table.at(TestTable.START.plusMillis(5)).append(row(2));

        assertThat(names(table, "main~1", "main")).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aNameThatTheTableHasIsNotUsedAndOneCommitGetsOneTag() {
        TestTable table = TestTable.create(folder.resolve("orders"), 2, "id long");
        long id = table.at(TestTable.START).append(row(1));
        table.tag("audit_20240310_120000").branch("AUDIT_20240310_120000_2");

        assertThat(names(table, "main", Long.toString(id))).containsExactly("audit_20240310_120000_3");
    }
}
