package io.driftscope.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.catalog.OpenedTables;
import io.driftscope.duckdb.Scratch;
import io.driftscope.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class TemporaryFilesTest {
    @TempDir
    Path folder;

    /** Stops half-way through an export, with a scratch folder in use. */
    static final class StalledExport {
        private StalledExport() {}

        public static void main(String[] arguments) {
            Path folder = Path.of(arguments[0]);
            try (Scratch scratch = Scratch.under(home(folder).scratch())) {
                target(folder).stream(out -> {
                    out.write(scratch.folder().toString().getBytes(UTF_8));
                    out.flush();
                    System.out.println("half-way");
                    System.in.read();
                });
            }
        }
    }

    private static Folders home(Path folder) {
        return Folders.under(folder.resolve("home"));
    }

    private static OutputFile target(Path folder) {
        return new OutputGate(() -> home(folder), new OpenedTables())
                .file(folder.resolve("out/rows.csv"), OutputKind.EXPORT);
    }

    private Process stalled() throws IOException {
        Process export = ChildJvm.start(StalledExport.class, folder);
        assertThat(export.inputReader(UTF_8).readLine()).isEqualTo("half-way");
        return export;
    }

    private List<Path> temporary() throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(path -> folder.relativize(path).toString().contains(".driftscope-"))
                    .sorted()
                    .toList();
        }
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    @Test
    void theyArePrivateAndGoneAfterASignal() throws IOException, InterruptedException {
        target(folder).write("earlier".getBytes(UTF_8));
        Process export = stalled();
        try {
            assertThat(temporary())
                    .isNotEmpty()
                    .allSatisfy(path -> assertThat(mode(path)).endsWith("------"));
        } finally {
            // Process.destroy would close its input as well, and so let it finish.
            export.toHandle().destroy();
            export.waitFor();
        }

        assertThat(temporary()).isEmpty();
        assertThat(folder.resolve("out/rows.csv")).hasContent("earlier");
    }

    @Test
    void theNextStartRemovesThoseOfAKilledProcessButNotOfALiveOne() throws IOException, InterruptedException {
        Process export = stalled();
        List<Path> inUse = temporary();
        try {
            home(folder).removeAbandonedFiles();
            target(folder).write(new byte[1]);
            assertThat(temporary()).isEqualTo(inUse);
        } finally {
            export.toHandle().destroyForcibly();
            export.waitFor();
        }
        assertThat(temporary()).isNotEmpty().isEqualTo(inUse);

        home(folder).removeAbandonedFiles();

        assertThat(temporary()).isEmpty();
    }

    @Test
    void aLeftoverIsRemovedEvenIfAnotherProcessNowHasItsId() throws IOException {
        Path leftover = Files.createDirectories(home(folder)
                .scratch()
                .resolve(".driftscope-" + ProcessHandle.current().pid() + "-00000000-1"));
        Files.write(leftover.resolve("owner"), new byte[1]);

        home(folder).removeAbandonedFiles();

        assertThat(leftover).doesNotExist();
    }

    @Test
    void aNewFileGetsTheUsualPermissionsAndAReplacedOneKeepsItsOwn() throws IOException {
        Path file = folder.resolve("out/rows.csv");
        target(folder).write(new byte[1]);
        assertThat(mode(file)).isEqualTo(mode(Files.createFile(folder.resolve("out/usual"))));

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        target(folder).write(new byte[2]);
        assertThat(mode(file)).isEqualTo("rw-rw----");
        assertThat(file).hasSize(2);
    }
}
