package io.driftscope.scd2;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The source is written at hour 0, recorded at hour 1, and changed at hour 2. */
class SourceAtLastRunTest {
    private @TempDir Path folder;
    private Driftscope driftscope;
    private TestTable source;
    private TestTable history;
    private long recorded;
    private long firstRun;

    private static Instant hour(int number) {
        return TestTable.START.plus(Duration.ofHours(number));
    }

    @BeforeEach
    void write() {
        driftscope = new Driftscope(folder.resolve("home"));
        source = TestTable.create(folder.resolve("source"), 2, "id long, tier string");
        history = TestTable.create(
                folder.resolve("history"), 2, "id long, tier string, dbt_valid_from date, dbt_valid_to date");
        recorded = source.at(hour(0)).append(row(1, "b"));
        firstRun = history.at(hour(1)).append(row(1, "a", "2024-01-01", "2024-02-01"), row(1, "b", "2024-02-01", null));
        source.at(hour(2)).copyOnWrite(where("id", 1), row(1, "c"));
    }

    private Driftscope.Outcome run(String command, String... options) {
        return driftscope.run(Stream.concat(
                        Stream.of(
                                "scd2",
                                command,
                                history.folder().toString(),
                                "--key",
                                "id",
                                "--source",
                                source.folder().toString()),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    @Test
    void laterChangesAreNoFaultsEvenAfterACompaction() throws IOException {
        history.at(hour(3)).compact(record -> true);
        Path checks = Files.writeString(folder.resolve("checks.yaml"), """
                version: 1
                checks:
                  - {name: audit, kind: scd2-audit, table: ./history, key: id, source: ./source}
                """);

        JsonNode audit = run("audit", "--format", "json").json();

        assertThat(audit.get("source_snapshot").asLong()).isEqualTo(recorded);
        assertThat(audit.get("notes")).isEmpty();
        Driftscope.Outcome checked = driftscope.run("check", checks.toString());
        assertThat(checked.status()).as(checked.out() + checked.err()).isZero();
    }

    @Test
    void aNamedSnapshotIsReadInstead() {
        Driftscope.Outcome audit = run("audit", "--source-at", "main");

        assertThat(audit.status()).isEqualTo(1);
        assertThat(audit.out()).contains("written after the table's last run");
    }

    @Test
    void withoutASnapshotFromThenThePresentOneIsReadAndTheResultSaysSo() {
        source.expire(recorded);

        assertThat(run("audit").out())
                .contains(
                        " at " + source.head(),
                        "has no snapshot from the time of the table's last run, so the source was read as it is now");
        assertThat(run("health").err()).contains("read as it is now");
    }

    @Test
    void aCompactionDoesNotStandInForARunThatHasExpired() {
        history.at(hour(3)).compact(record -> true);
        history.expire(firstRun);

        assertThat(run("audit").out()).contains("last run has expired, so the source was read as it is now");
    }

    @Test
    void aDeleteAndItsAppendAreTracedAsOneRun() {
        history.at(hour(3)).commit(history.iceberg().newDelete().deleteFromRowFilter(Expressions.alwaysTrue()));
        long last = history.at(hour(3).plusSeconds(1))
                .append(
                        row(1, "edited", "2024-01-01", "2024-02-01"),
                        row(1, "b", "2024-02-01", "2024-03-10"),
                        row(1, "c", "2024-03-10", null));

        JsonNode audit = run("audit", "--engine", "spark", "--format", "json").json();

        assertThat(audit.at("/keys/closed-removed").asInt()).isZero();
        assertThat(audit.at("/keys/closed-edited").asInt()).isEqualTo(1);
        assertThat(audit.at("/findings/0/sql").asText())
                .containsSubsequence("AS OF " + firstRun, "EXCEPT", "AS OF " + last);
    }

    @Test
    void aGovernedSourceMakesTheResultNeedVerification() throws IOException {
        assertThat(run("audit", "--format", "json").json().get("verdict").asText())
                .isEqualTo("local");
        Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("settings.yaml"),
                "version: 1\ntables:\n  ../source:\n    governed: true\n");

        for (String command : new String[] {"audit", "health"}) {
            assertThat(run(command, "--format", "json").json().get("verdict").asText())
                    .isNotEqualTo("local");
        }
    }
}
