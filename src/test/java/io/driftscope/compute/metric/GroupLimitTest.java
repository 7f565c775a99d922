package io.driftscope.compute.metric;

import static io.driftscope.testing.Row.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupLimitTest {
    @Test
    void noHeapAllowsMoreThanTwoMillionGroups() {
        GroupLimit limit = new GroupLimit(500, 64L << 30);

        assertThat(limit.groups()).isEqualTo(2_000_000);
        limit.require(2_000_000, 0);
        assertThatThrownBy(() -> limit.require(2_000_001, 0)).hasMessageContaining("more than 2,000,000 groups");
    }

    @Test
    void aQuarterOfAMillionGroupsCanBeExplainedInAGigabyte() {
        assertThat(new GroupLimit(GroupLimit.ofExplanation(2, 2).bytesPerGroup(), 1L << 30).groups())
                .isGreaterThan(250_000);
    }

    @Test
    void groupsThatWouldNotFitTheHeapAreRefusedBeforeTheyAreBuilt(@TempDir Path folder)
            throws IOException, InterruptedException {
        TestTable table = TestTable.create(folder.resolve("table"), 2, "id int");
        table.append(IntStream.range(0, 200_000).mapToObj(id -> row(id)).toList());
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "io.driftscope.app.Main",
                        "diff",
                        table.folder().toString(),
                        "--by",
                        "id")
                .redirectErrorStream(true);
        command.environment().put("DRIFTSCOPE_HOME", folder.resolve("home").toString());

        Process process = command.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("make 200,000 groups, which need about", "-Xmx1g");
        assertThat(process.waitFor()).isEqualTo(2);
    }
}
