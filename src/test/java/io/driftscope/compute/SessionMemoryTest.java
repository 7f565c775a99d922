package io.driftscope.compute;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.driftscope.services.Services;
import io.driftscope.storage.ByteSize;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionMemoryTest {
    @Test
    void theSessionsOfOneProgramShareOneBudget(@TempDir Path folder) {
        TestTable written = TestTable.create(folder.resolve("t"), 2, "id long");
        written.append(row(1));
        Services services = new Driftscope(folder.resolve("home")).wiring().services();
        OpenTable table = services.tables().open(written.folder().toString());

        try (TableSession first = services.sessions().open(table)) {
            long whole = limitOf(first);
            try (TableSession second = services.analysis().sessions().open(table)) {
                // DuckDB rounds the limit that it reports.
                assertThat(limitOf(second)).isCloseTo(whole / 2, withinPercentage(15));
                assertThat(limitOf(first)).isEqualTo(limitOf(second));
            }
            assertThat(limitOf(first)).isEqualTo(whole);
        }
    }

    private static long limitOf(TableSession session) {
        List<String> limit = session.withState(
                Progress.silent(),
                state -> state.database()
                        .query("SELECT current_setting('memory_limit')", Progress.silent(), row -> row.getString(1)));
        return ByteSize.parse(limit.get(0)).orElseThrow();
    }
}
