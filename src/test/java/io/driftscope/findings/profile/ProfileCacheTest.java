package io.driftscope.findings.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileCacheTest {
    @TempDir
    private Path folder;

    @Test
    void trimmingDropsWhatWasUsedLeastRecently() throws IOException {
        ProfileCache.Section unbounded = new ProfileCache(folder).section("table");
        List.of("a", "b", "c").forEach(name -> unbounded.write(name, List.of(name)));
        long size = 0;
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH));
                size = Files.size(file);
            }
        }
        ProfileCache cache = new ProfileCache(folder, 2 * size);
        ProfileCache.Section section = cache.section("table");

        assertThat(section.read("b", String[].class)).isPresent();
        section.write("d", List.of("d"));
        cache.trim();

        assertThat(Stream.of("a", "b", "c", "d")
                        .filter(name -> section.read(name, String[].class).isPresent()))
                .containsExactly("b", "d");
    }

    @Test
    void aFolderThatCannotBeWrittenCostsOnlyTime() throws IOException {
        ProfileCache.Section section = new ProfileCache(Files.createFile(folder.resolve("taken"))).section("table");

        assertThat(section.get("a", String.class, () -> "computed")).isEqualTo("computed");
    }
}
