package io.driftscope.engine;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.app.Main;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.settings.EngineSettings;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.RecordingDriver;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No connection to an engine is left open. */
class EngineClosingTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"diff", "explain", "history", "changes"})
    void aCommandClosesItsEngine(String command) throws IOException {
        TestTable table = TestTable.create(folder.resolve("orders"), 2, "id long");
        table.append(row(1));
        table.append(row(2));
        Path log = folder.resolve("log");
        EngineProfile profile = new EngineProfile("warehouse", Dialect.SPARK, RecordingDriver.install(folder, log));
        Driftscope driftscope = new Driftscope(folder.resolve("home"));
        driftscope.wiring().services().settings().update(settings -> EngineSettings.with(settings, profile));

        assertThat(driftscope
                        .run(command, table.folder().toString(), "--engine", "warehouse")
                        .refusal())
                .contains("only listens");
        assertThat(Files.readAllLines(log)).startsWith("connect").endsWith("close");
    }

    /** An engine that is browsed as a catalog belongs to no session. */
    @Test
    void theEndOfTheProgramClosesTheRest() throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        EngineProfile profile = new EngineProfile("warehouse", Dialect.SPARK, RecordingDriver.install(folder, log));
        Path home = folder.resolve("home");
        new Driftscope(home).wiring().services().settings().update(settings -> EngineSettings.with(settings, profile));
        ProcessBuilder program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "snapshots",
                        "warehouse.lake.shop.orders")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("out").toFile());
        program.environment().put("DRIFTSCOPE_HOME", home.toString());

        assertThat(program.start().waitFor()).isEqualTo(2);
        assertThat(Files.readAllLines(log)).startsWith("connect").endsWith("close");
    }
}
