package io.driftscope.cli;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.SteppingClock;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However long a command takes, {@code now()} is one moment. */
class OneMomentTest {
    private static final Instant NOON = Instant.parse("2024-03-11T12:00:00Z");
    private static final String RECENT = "ts > now() - interval 100 hour";

    @TempDir
    private Path folder;

    private final SteppingClock clock = new SteppingClock(NOON, Duration.ofHours(1));
    private Driftscope driftscope;
    private String table;

    @BeforeEach
    void writeARowAnHour() {
        driftscope = new Driftscope(folder.resolve("home"), clock);
        TestTable events = TestTable.create(folder.resolve("events"), 2, "id long, ts timestamptz");
        events.append(row(0, "2020-01-01T00:00:00Z"));
        events.append(IntStream.rangeClosed(1, 200)
                .mapToObj(i ->
                        row(i, NOON.minus(Duration.ofMinutes(60L * i - 30)).toString()))
                .toList());
        table = events.folder().toString();
    }

    private Driftscope.Outcome run(Driftscope program, String command, String... options) {
        clock.set(NOON);
        return program.run(
                Stream.concat(Stream.of(command, table, "--where", RECENT, "--format", "json"), Stream.of(options))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {"diff", "explain", "history", "changes"})
    void aRunningClockGivesTheAnswerOfAStoppedOne(String command) {
        Driftscope stopped = new Driftscope(folder.resolve("home"), Clock.fixed(NOON, ZoneOffset.UTC));
        ObjectNode expected = (ObjectNode) run(stopped, command).json();
        ObjectNode actual = (ObjectNode) run(driftscope, command).json();
        Stream.of(expected, actual).forEach(result -> result.remove("cost"));
        assertThat(actual).isEqualTo(expected);
        assertThat(actual.toString()).contains("100");
    }

    @Test
    void aResultIsComparedAtTheMomentOfItsSql() throws IOException {
        String sql = run(driftscope, "verify", "--engine", "trino", "--changes", "--print-sql")
                .json()
                .path("sql")
                .asText();
        String mark = sql.replaceFirst("(?s).*'(\\w+)' AS check_id.*", "$1");
        assertThat(mark).hasSize(20);
        Driftscope nextDay =
                new Driftscope(folder.resolve("home"), Clock.fixed(NOON.plus(Duration.ofDays(1)), ZoneOffset.UTC));
        Path result = folder.resolve("result.csv");
        String[] compare = {"--engine", "trino", "--changes", "--result", result.toString()};
        String header = "row_type,inserted,deleted,updated,result_rows,check_id\n";

        Files.writeString(result, header + "total,100,0,0,1," + mark + "\n");
        assertThat(run(nextDay, "verify", compare).json().path("verdict").asText())
                .isEqualTo("verified");
        Files.writeString(result, header + "total,76,0,0,1," + mark + "\n");
        assertThat(run(nextDay, "verify", compare).status()).isEqualTo(1);
        Files.writeString(result, header + "total,100,0,0,1," + mark.substring(0, 15) + "\n");
        assertThat(run(nextDay, "verify", compare).refusal()).contains("cut off");
    }
}
