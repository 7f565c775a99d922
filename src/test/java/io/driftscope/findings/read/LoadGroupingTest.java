package io.driftscope.findings.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.findings.FindingsReport;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import io.driftscope.timeline.References;
import io.driftscope.timeline.Timeline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadGroupingTest {
    @TempDir
    private Path folder;

    private static final Instant MIDNIGHT = Instant.parse("2024-04-01T00:00:00Z");

    private LoadHistory history(Stream<Duration> times, String from) {
        TestTable table = TestTable.create(folder.resolve("events"), 2, "id long");
        times.forEach(
                time -> table.at(MIDNIGHT.plus(time)).commit(table.iceberg().newFastAppend()));
        OpenTable opened = new Driftscope(folder.resolve("home"))
                .wiring()
                .tables()
                .open(table.folder().toString());
        Comparison comparison = new References(opened, ZoneOffset.UTC).compare(Optional.of(from), Optional.of("main"));
        return new LoadGrouping(new Timeline(opened), comparison, ZoneOffset.UTC)
                .history()
                .orElseThrow();
    }

    @Test
    void nightlyRunsAreLoadsOfTheirOwnWithFiveWeeksBehindThem() {
        LoadHistory history = history(IntStream.range(0, 45).mapToObj(Duration::ofDays), "main~3");

        assertThat(history.interval()).isEqualTo(FindingsReport.Interval.RUN);
        assertThat(history.firstJudged()).isEqualTo(35);
        assertThat(history.judged()).hasSize(3);
    }

    @Test
    void frequentRunsAreJudgedByTheHourAndTheLastHourIsUnfinished() {
        LoadHistory history = history(IntStream.range(0, 50).mapToObj(run -> Duration.ofMinutes(10L * run)), "main~4");

        assertThat(history.interval()).isEqualTo(FindingsReport.Interval.HOUR);
        assertThat(history.judged()).extracting(load -> load.runs().size()).containsExactly(6, 2);
        assertThat(history.judged()).extracting(Load::partial).containsExactly(false, true);
    }

    @Test
    void aNightlyBurstOfCommitsIsOneLoad() {
        LoadHistory history = history(
                IntStream.range(0, 32).mapToObj(run -> Duration.ofDays(run / 4).plusMinutes(110 + 6L * (run % 4))),
                "main~4");

        assertThat(history.interval()).isEqualTo(FindingsReport.Interval.DAY);
        assertThat(history.judged())
                .singleElement()
                .satisfies(load -> assertThat(load.runs()).hasSize(4));
    }
}
