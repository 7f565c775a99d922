package io.driftscope.timeline;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.table.Comparison;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Histories as dbt, PyIceberg and other writers leave them, and what each command makes of them by default. */
class RunsTest {
    private static final Duration NIGHT = Duration.ofDays(1);

    @TempDir
    Path folder;

    private Driftscope driftscope;
    private TestTable table;

    @BeforeEach
    void start() {
        driftscope = new Driftscope(folder.resolve("home"));
        table = TestTable.create(folder.resolve("table"), 2, "id long, amount long");
    }

    private static List<Row> rows(int first, int end, int amount) {
        return IntStream.range(first, end).mapToObj(id -> row(id, amount)).toList();
    }

    private Driftscope.Outcome run(String command, String... options) {
        return driftscope.run(Stream.concat(Stream.of(command, table.folder().toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    private Driftscope.Outcome ofAmount(String command, String... options) {
        return run(
                command,
                Stream.concat(Stream.of("--metric", "sum(amount)", "--format", "json"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private String delta(String... options) {
        return ofAmount("diff", options).json().at("/total/delta/0").asText();
    }

    private List<String> history(String... options) {
        return ofAmount("history", options).json().path("points").findValuesAsText("value");
    }

    private List<String> operations() {
        return run("snapshots", "--format", "json").json().path("runs").findValuesAsText("operation");
    }

    private Timeline timeline() {
        return new Timeline(driftscope.wiring().tables().open(table.folder().toString()));
    }

    private List<String> commitsOfChanges(String... options) throws IOException {
        Path file = folder.resolve("log.csv");
        Driftscope.Outcome outcome = run(
                "changes",
                Stream.concat(Stream.of("--per-commit", "--key", "id", "--out", file.toString()), Stream.of(options))
                        .toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.replace("\"", "").split(",", -1))
                .map(cells -> cells[0] + " " + cells[2] + " " + cells[4])
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aReplacedTableFollowsTheOneThatItReplaced(int formatVersion) {
        table = TestTable.create(folder.resolve("replaced"), formatVersion, "id long, amount long");
        long first = table.append(rows(0, 100, 10));
        table.replace(rows(0, 101, 10));
        long last = table.replace(rows(50, 101, 10));

        assertThat(delta()).isEqualTo("-500");
        assertThat(ofAmount("diff").flags()).isEmpty();
        assertThat(ofAmount("diff", "--from", "main~2").json().path("from").asLong())
                .isEqualTo(first);
        assertThat(history()).containsExactly("1000", "1010", "510");
        assertThat(operations()).containsExactly("rebuild", "rebuild", "append");
        assertThat(ofAmount("explain", "--from", "" + first)
                        .json()
                        .at("/spread/0/commit")
                        .asLong())
                .isEqualTo(last);
        assertThat(run("life", "--key", "id", "1", "--format", "json").json().path("commits"))
                .extracting(commit -> commit.path("snapshot").asLong())
                .containsExactly(last, first);
    }

    @Test
    void aRollbackPastAReplaceNeedsSetCurrentSnapshot() {
        table.append(row(1, 10));
        table.replace(rows(0, 2, 10));

        assertThat(run("retention", "--roll-back", "main~1", "--engine", "spark")
                        .out())
                .contains("system.set_current_snapshot(");
    }

    @Test
    void aDeleteAndItsAppendAreOneRunWhoseSnapshotsStayInReach() throws IOException {
        long first = table.append(rows(0, 3, 10));
        long second = table.after(NIGHT).overwrite(List.of(row(0, 10), row(1, 10), row(2, 15)));
        long third = table.after(NIGHT).overwrite(List.of(row(0, 10), row(1, 10), row(2, 15), row(3, 1)));

        assertThat(delta()).isEqualTo("1");
        assertThat(history()).containsExactly("30", "35", "36");
        assertThat(history("--from", "" + first)).containsExactly("35", "36");
        assertThat(operations()).containsExactly("overwrite", "overwrite", "append");
        assertThat(run("snapshots", "--format", "json").json().path("snapshots"))
                .hasSize(5);
        assertThat(delta("--from", "main~1")).isEqualTo("36");
        assertThat(delta("--to", "main~1")).isEqualTo("-35");
        assertThat(run("life", "--key", "id", "0", "--format", "json").json().path("commits"))
                .hasSize(1);
        assertThat(commitsOfChanges("--from", "" + first))
                .containsExactly("2 UPDATE_BEFORE " + second, "2 UPDATE_AFTER " + second, "3 INSERT " + third);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # every rows deleted, pause, the append's job, one run
            PT24H, true,  PT15M, load,  true
            PT24H, false, PT5M,  load,  true
            PT24H, true,  PT1H,  load,  false
            PT24H, false, PT1S,  other, false
            PT1M,  false, PT40S, load,  false
            """)
    void anAppendCompletesADeleteOnlyIfTheSameJobMadeItSoonAfter(
            Duration usualPause, boolean everyRow, Duration pause, String job, boolean oneRun) {
        table.append(rows(0, 3, 10));
        table.after(usualPause).append(rows(3, 6, 10));
        table.after(usualPause).summary("job", "load");
        if (everyRow) {
            table.truncate();
        } else {
            table.deleteByPosition(where("id", 4, 5));
        }
        table.after(pause).summary("job", job).append(rows(4, 6, 11));

        assertThat(operations().get(0)).isEqualTo(oneRun ? "overwrite" : "append");
        assertThat(delta()).isEqualTo(!oneRun ? "22" : everyRow ? "-38" : "2");
    }

    @Test
    void aCopyOnWriteDeleteAndItsInsertAreOneRun() {
        table.append(rows(0, 10, 10));
        table.after(NIGHT).copyOnWrite(where("id", 8, 9));
        table.after(Duration.ofMinutes(2)).append(rows(8, 11, 11));

        assertThat(history()).containsExactly("100", "113");
    }

    @Test
    void anUpsertInOneTransactionIsOneRunHoweverLongItTook() {
        long first = table.append(rows(0, 10, 10));
        table.after(NIGHT).copyOnWrite(where("id", 9));
        table.after(Duration.ofHours(1)).append(row(9, 12));
        table.after(Duration.ofMinutes(1)).append(row(10, 5));
        assertThat(history()).hasSize(4);

        long firstTime = table.metadata().snapshot(first).timestampMillis();
        long lastTime = table.metadata().currentSnapshot().timestampMillis();
        table.editMetadata(metadata -> metadata.withArray("metadata-log")
                .removeIf(file -> file.path("timestamp-ms").asLong() > firstTime
                        && file.path("timestamp-ms").asLong() < lastTime));

        assertThat(history()).containsExactly("100", "107");
        assertThat(ofAmount("diff", "--from", "2024-03-11 12:30")
                        .json()
                        .path("from")
                        .asLong())
                .as("no reader saw the delete")
                .isEqualTo(first);
    }

    @Test
    void aDeleteThatStaysAloneIsARunAndAnEmptiedTableIsNoRepair() {
        table.append(rows(0, 1, 10));
        table.after(NIGHT).append(rows(1, 100, 10));
        table.after(NIGHT).truncate();

        assertThat(delta()).isEqualTo("-1000");
        assertThat(operations()).containsExactly("delete", "append", "append");
        assertThat(run("explain", "--metric", "sum(amount)", "--key", "id").out())
                .contains("all 100 rows were deleted, in the run of 12 Mar 12:00.")
                .doesNotContain("inflated", "held the fault", "Routine");
    }

    @Test
    void aRollbackIsTheLastRun() {
        table.append(row(1, 1000));
        long kept = table.append(row(2, 1));
        long undone = table.append(row(3, 5000));
        table.rollBackTo(kept);

        assertThat(delta()).isEqualTo("-5000");
        assertThat(delta("--to", "" + kept)).as("an id names the commit").isEqualTo("1");
        assertThat(timeline().latestChange().a().id()).isEqualTo("" + undone);
        JsonNode history = ofAmount("history").json();
        assertThat(history.path("points").findValuesAsText("value")).containsExactly("1000", "1001");
        assertThat(history.path("rolled_back").findValuesAsText("delta")).containsExactly("5000", "-5000");
        assertThat(run("life", "--key", "id", "3", "--format", "json").json().findValuesAsText("operation"))
                .containsExactly("rollback", "append");

        table.branch("audit");
        assertThat(delta("--to", "audit")).as("the log is main's").isEqualTo("1");

        table.append(row(4, 7));
        assertThat(delta()).isEqualTo("7");
        assertThat(delta("--to", "2024-03-10 12:35")).isEqualTo("-5000");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRollbackStaysTheLastRunAfterWhatItUndidHasExpired(boolean byPyIceberg) {
        table.append(row(1, 1000));
        long kept = table.append(row(2, 1));
        long undone = table.append(row(3, 5000));
        table.rollBackTo(kept);
        table = byPyIceberg ? table.expireClearingParents(undone) : table.expire(undone);

        assertThat(ofAmount("diff").refusal()).contains("rolled back to snapshot " + kept, "has expired");
        assertThat(operations()).containsExactly("rollback", "append", "append");
        assertThat(history()).containsExactly("1000", "1001");
    }

    @Test
    void theSnapshotsOfOneTransactionAreOneRun() {
        long first = table.append(row(1, 2000));
        table.append(row(2, 9000));
        long last = table.append(row(3, 1));
        long between = table.metadata()
                .snapshot(table.metadata().snapshot(last).parentId())
                .timestampMillis();
        table.editMetadata(metadata -> metadata.withArray("metadata-log")
                .removeIf(file -> file.path("timestamp-ms").asLong() == between));

        assertThat(ofAmount("diff").json().path("from").asLong()).isEqualTo(first);
        assertThat(operations()).containsExactly("append", "append");
    }

    @Test
    void aShortenedMetadataLogDoesNotProveAFirstCommitInFormat1() {
        table = TestTable.create(folder.resolve("short"), 1, "id long, amount long")
                .property("write.metadata.previous-versions-max", "1");
        long first = table.append(row(1, 20));
        long last = table.overwrite(List.of(row(1, 22)));
        table.expireClearingParents(table.metadata().snapshot(last).parentId()).expireClearingParents(first);
        table.property("owner", "finance");

        assertThat(ofAmount("diff").refusal()).contains("has expired");
    }

    @Test
    void aRunAfterAGapHasNoEffectOfItsOwn() {
        long first = table.append(row(1, 10));
        long expired = table.append(row(2, 500));
        table.append(row(3, 1));
        table.expireClearingParents(expired);

        assertThat(ofAmount("history", "--from", "" + first)
                        .json()
                        .at("/points/0/delta")
                        .isNull())
                .isTrue();
        assertThat(run("life", "--key", "id", "2").out()).contains("the row may be older");
    }

    @Test
    void aRebuildWithSeveralCausesIsNotToldAsOneOfThem() {
        table.append(rows(0, 50, 5));
        table.after(NIGHT).overwrite(rows(10, 60, 6));

        assertThat(run("explain", "--metric", "sum(amount)", "--key", "id").out())
                .contains("Replaced rows", "overwrite on 11 Mar 12:00")
                .doesNotContainPattern("restated +60");
    }

    @Test
    void undoingARollbackIsARunToo() {
        long first = table.append(row(1, 10));
        table.append(row(2, 20));
        long last = table.append(row(3, 30));
        table.rollBackTo(first).rollBackTo(last);

        assertThat(delta()).isEqualTo("50");
    }

    @Test
    void publishingABranchIsComparedWithWhatMainWas() {
        table.append(row(1, 10));
        table.branch("audit").on("audit").append(row(2, 500));
        table.append(row(3, 1));
        table.iceberg().manageSnapshots().fastForwardBranch("main", "audit").commit();

        assertThat(delta()).isEqualTo("501");
        assertThat(history()).containsExactly("10", "510", "511");
    }

    @ParameterizedTest
    @CsvSource({"1, false", "1, true", "2, false", "2, true"})
    void afterExpiryThatClearsParentIdsTheStateBeforeIsUnknown(int formatVersion, boolean overwritten)
            throws IOException {
        table = TestTable.create(folder.resolve("expired"), formatVersion, "id long, amount long");
        table.append(rows(0, 100, 10));
        table.after(NIGHT);
        long last = overwritten ? table.overwrite(rows(0, 101, 10)) : table.append(row(100, 10));
        table.metadata().snapshots().stream()
                .filter(snapshot -> snapshot.snapshotId() != last)
                .forEach(snapshot -> table.expireClearingParents(snapshot.snapshotId()));

        assertThat(ofAmount("explain").refusal()).contains("The state before snapshot " + last + " has expired");
        assertThat(ofAmount("history").json().at("/points/0/delta").isNull()).isTrue();
        assertThat(ofAmount("explain", "--from", "empty")
                        .json()
                        .at("/spread/0/commit")
                        .isNull())
                .as("the run is not blamed for the whole table")
                .isTrue();
        assertThat(run("explain", "--from", "empty").out()).contains("Some snapshots between A and B have expired");
        assertThat(commitsOfChanges("--from", "empty")).hasSize(101).noneMatch(line -> line.contains("" + last));
        assertThat(ofAmount("diff", "--from", "2024-03-10 12:05").refusal()).contains("expired");
        assertThat(driftscope
                        .run(
                                "baseline",
                                "save",
                                table.folder().toString(),
                                "--out",
                                folder.resolve("b.json").toString())
                        .status())
                .as("a baseline needs no A")
                .isZero();
        Comparison opened = timeline().latestChange();
        assertThat(opened.a()).isEqualTo(opened.b());
    }

    @Test
    void aReplaceIsNotComparedWithAnOlderStateWhereTheOneBeforeExpired() {
        long first = table.append(rows(0, 10, 10));
        long second = table.replace(rows(0, 20, 10));
        table.replace(rows(0, 21, 10));
        table.expireClearingParents(second);

        assertThat(ofAmount("diff").refusal())
                .contains("has expired", "The nearest older snapshot that is kept is " + first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"absent", "-1", "0", "own", "wrong"})
    void oddParentIdsGiveTheSameHistory(String oddity) {
        table.append(row(1, 10));
        table.append(row(2, 20));
        table.append(row(3, 30));
        table.editMetadata(metadata -> metadata.withArray("snapshots").forEach(node -> {
            ObjectNode snapshot = (ObjectNode) node;
            switch (oddity) {
                case "absent" -> snapshot.remove("parent-snapshot-id");
                case "own" -> snapshot.set("parent-snapshot-id", snapshot.get("snapshot-id"));
                case "wrong" -> snapshot.put("parent-snapshot-id", snapshot.has("parent-snapshot-id") ? 77 : -1);
                default -> snapshot.put("parent-snapshot-id", Long.parseLong(oddity));
            }
        }));

        assertThat(delta()).isEqualTo("30");
        assertThat(ofAmount("history").json().findValuesAsText("delta")).containsExactly("10", "20", "30");
    }

    @Test
    void aBusyTableNeverOpensAgainstTheEmptyTable() {
        long first = table.appendFiles(List.of());
        IntStream.range(0, 25)
                .forEach(minute -> table.after(Duration.ofMinutes(1)).appendFiles(List.of()));

        assertThat(timeline().latestChange().a().id()).isEqualTo("" + first);
    }

    @Test
    void anOverwriteOfALookupIsOneStepOfTheHistory() {
        TestTable rates = TestTable.create(folder.resolve("rates"), 2, "id long, rate long");
        rates.append(row(1, 2));
        table.at(TestTable.START.plusSeconds(60)).append(row(1, 10));
        rates.at(TestTable.START.plus(NIGHT)).overwrite(List.of(row(1, 3)));

        JsonNode history = run(
                        "history",
                        "--metric",
                        "sum(amount * r.rate)",
                        "--format",
                        "json",
                        "--join",
                        "r=" + rates.folder(),
                        "--on",
                        "id = r.id")
                .json();

        assertThat(history.path("points").findValuesAsText("value")).containsExactly("20", "30");
        assertThat(history.at("/points/1/delta").asText()).isEqualTo("10");
    }
}
