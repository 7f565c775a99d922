package io.driftscope.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.driftscope.demo.write.StagedFolder;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoLakeTest {
    private final DemoLake demo = new DemoLake(Clock.fixed(Instant.parse("2026-04-24T15:00:00Z"), ZoneOffset.UTC));

    @TempDir
    Path folder;

    @Test
    void refusesAFile() throws IOException {
        Path file = Files.writeString(folder.resolve("notes.txt"), "mine");

        assertRefused(file, "it is a file");
        assertRefused(file.resolve("lake"), file + " is not a folder");
        assertThat(file).hasContent("mine");
    }

    @Test
    void refusesAFolderWithContent() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "mine");

        assertRefused(folder, "not empty");
        assertThat(DemoLake.existsIn(folder)).isFalse();
    }

    @Test
    void refusesAFolderThatCannotBeWritten() {
        folder.toFile().setWritable(false);
        try {
            assumeFalse(Files.isWritable(folder), "This account may write anywhere");
            assertRefused(folder, "read-only");
            assertRefused(folder.resolve("lake"), "permission denied");
        } finally {
            folder.toFile().setWritable(true);
        }
    }

    @Test
    void cancellingLeavesNothingBehind() {
        List<Progress> running = new ArrayList<>();
        running.add(new Progress((stage, fraction) -> {
            if (fraction > 0.1) {
                running.get(0).cancel();
            }
        }));

        assertThatThrownBy(() -> demo.write(folder.resolve("new/parents/lake"), running.get(0)))
                .isInstanceOf(CancellationException.class);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void nothingShowsAtTheDestinationUntilTheEnd() {
        Path lake = folder.resolve("new/parents/lake");
        List<Double> fractions = new ArrayList<>();

        demo.write(lake, new Progress((stage, fraction) -> {
            assertThat(lake).doesNotExist();
            fractions.add(fraction);
        }));

        assertThat(fractions).isSorted().startsWith(0.0).endsWith(1.0).hasSizeGreaterThan(40);
        assertThat(DemoLake.existsIn(lake)).isTrue();
    }

    @Test
    void keepsWhatAppearsAtTheDestinationMeanwhile() throws IOException {
        Path lake = Files.createDirectory(folder.resolve("lake"));
        try (StagedFolder staged = StagedFolder.create(lake, Optional.empty())) {
            Files.writeString(lake.resolve("notes.txt"), "mine");
            assertThatThrownBy(staged::publish)
                    .isInstanceOf(UserException.class)
                    .hasMessageContaining("not empty");
        }

        assertThat(lake.resolve("notes.txt")).hasContent("mine");
        assertThat(folder.toFile().list()).containsExactly("lake");
    }

    @Test
    void fillsTheFolderBehindALink() throws IOException {
        Path real = Files.createDirectory(folder.resolve("real"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), real);
        try (StagedFolder staged = StagedFolder.create(link, Optional.empty())) {
            Files.writeString(staged.stagedPathOf(link.resolve("file")), "demo");
            staged.publish();
        }

        assertThat(link).isSymbolicLink();
        assertThat(real.resolve("file")).hasContent("demo");
    }

    private void assertRefused(Path path, String reason) {
        assertThatExceptionOfType(UserException.class)
                .isThrownBy(() -> demo.write(path, Progress.silent()))
                .satisfies(refusal -> {
                    assertThat(refusal.problem()).contains(path.toString(), reason);
                    assertThat(refusal.advice()).isNotBlank();
                });
    }
}
