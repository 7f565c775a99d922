package io.driftscope.rows;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A home, a folder for tables, and short ways to run the commands about rows. */
abstract class RowCommandsFixture {
    @TempDir
    Path folder;

    private Driftscope driftscope;

    @BeforeEach
    void wire() {
        driftscope = new Driftscope(folder.resolve("home"));
    }

    Driftscope driftscope() {
        return driftscope;
    }

    TestTable table(String columns) {
        return TestTable.create(folder.resolve("table"), 2, columns);
    }

    Driftscope.Outcome run(String command, TestTable table, String... options) {
        return driftscope.run(Stream.concat(Stream.of(command, table.folder().toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    JsonNode json(String command, TestTable table, String... options) {
        return run(
                        command,
                        table,
                        Stream.concat(Stream.of("--format", "json"), Stream.of(options))
                                .toArray(String[]::new))
                .json();
    }

    /** The counts as {@code +inserted -deleted ~updated}. */
    String counts(TestTable table, String... options) {
        JsonNode result = json("changes", table, options);
        return "+" + result.get("inserted") + " -" + result.get("deleted") + " ~" + result.get("updated");
    }
}
