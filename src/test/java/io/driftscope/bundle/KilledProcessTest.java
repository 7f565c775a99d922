package io.driftscope.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.store.Investigation;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that saves and exports without pause is killed at a few moments. */
class KilledProcessTest {
    @TempDir
    Path folder;

    /** Prints a line after each round. */
    static final class Writer {
        public static void main(String[] arguments) {
            Driftscope driftscope = new Driftscope(Path.of(arguments[0], "home"));
            for (int round = 0; round < Investigation.MAX_EXHIBITS; round++) {
                driftscope.run(
                        "investigation",
                        "pin",
                        "Case",
                        Path.of(arguments[0], "orders").toString(),
                        "--note",
                        "n".repeat(20_000));
                driftscope.run(
                        "bundle",
                        "export",
                        "--investigation",
                        "Case",
                        "--out",
                        Path.of(arguments[0], "case.zip").toString());
                System.out.println(round);
            }
        }

        private Writer() {}
    }

    @Test
    void whatWasSavedBeforeIsWhole() throws IOException, InterruptedException {
        TestTable.create(folder.resolve("orders"), 2, "id long").append(Row.row(1));
        Driftscope driftscope = new Driftscope(folder.resolve("home"));
        int rounds = 0;
        for (int millis : new int[] {15, 140}) {
            Process writer = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Writer.class.getName(),
                            folder.toString())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (BufferedReader lines = writer.inputReader(UTF_8)) {
                assertThat(lines.readLine()).isEqualTo("0");
                Thread.sleep(millis);
            } finally {
                writer.destroyForcibly().waitFor();
            }
            rounds++;
            assertThat(driftscope
                            .run("investigation", "show", "Case", "--format", "json")
                            .json()
                            .get("exhibits")
                            .size())
                    .isGreaterThanOrEqualTo(rounds);
            assertThat(driftscope
                            .run("bundle", "verify", folder.resolve("case.zip").toString())
                            .status())
                    .isZero();
        }
    }
}
