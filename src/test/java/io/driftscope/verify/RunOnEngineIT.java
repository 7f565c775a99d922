package io.driftscope.verify;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.engine.Engine;
import io.driftscope.engine.Rows;
import io.driftscope.task.Progress;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Engines;
import io.driftscope.testing.ForeignFiles;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Questions that an engine answers in place of this machine, and the ways in which asking one goes wrong. */
@ExtendWith(Engines.Shared.class)
class RunOnEngineIT {
    @TempDir
    static Path folder;

    private static Driftscope driftscope;
    private static TestTable orders;
    private static long first;

    /** After the first load come a replay of BR's web orders, a late day and a correction. */
    @BeforeAll
    static void writeTable(Engines engines) {
        orders = TestTable.create(
                folder.resolve("remote/orders"),
                2,
                "order_id long, order_date date, country string, channel string, amount decimal(10,2)");
        LocalDate day = LocalDate.ofInstant(TestTable.START, ZoneOffset.UTC);
        IntFunction<Row> order = id -> row(
                id,
                day.minusDays(id % 5),
                List.of("DE", "BR", "IN").get(id % 3),
                id % 2 == 0 ? "web" : "app",
                10 + (id % 7));
        first = orders.append(IntStream.range(0, 300).mapToObj(order).toList());
        orders.append(IntStream.range(0, 300)
                .filter(id -> id % 6 == 4)
                .mapToObj(order)
                .toList());
        orders.append(row(900, day.minusDays(3), "IN", "app", 5));
        orders.copyOnWrite(TestTable.where("order_id", 3), row(3, day.minusDays(3), "DE", "app", 20));
        engines.register(orders);
        driftscope = engines.driftscope(folder.resolve("home"));
    }

    private static JsonNode ask(String command, String table, String... options) {
        return driftscope
                .run(Stream.concat(
                                Stream.of(
                                        command,
                                        table,
                                        "--metric",
                                        "sum(amount)",
                                        "--from",
                                        Long.toString(first),
                                        "--format",
                                        "json"),
                                Stream.of(options))
                        .toArray(String[]::new))
                .json();
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark", "trino"})
    void anEngineGivesTheSameDeltasHistoryAndCauses(String engine) {
        String table = orders.folder().toString();
        JsonNode remote = ask("diff", table, "--by", "country", "--engine", engine);
        assertThat(remote.get("groups"))
                .isEqualTo(ask("diff", table, "--by", "country").get("groups"));
        assertThat(remote.at("/cost/files_read").asInt()).isZero();
        assertThat(ask("history", table, "--engine", engine).findValues("value"))
                .isEqualTo(ask("history", table).findValues("value"));

        JsonNode explained = ask("explain", table, "--engine", engine);
        assertThat(explained.get("causes")).isEqualTo(ask("explain", table).get("causes"));
        assertThat(explained.at("/segments/0/where").toString()).isEqualTo("{\"country\":\"BR\",\"channel\":\"web\"}");
        assertThat(explained.at("/cost/files_read").asInt()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark", "trino"})
    void anEngineAloneIsAConnection(String engine) {
        String table = engine + ".remote.orders";
        assertThat(driftscope.run("tables", engine + ".remote").out()).contains(table);
        assertThat(driftscope.run("changes", table, "--key", "order_id").out())
                .contains("0 inserted, 0 deleted, 1 updated", "UPDATE_BEFORE", "13.00", "20.00");
        assertThat(driftscope.run("snapshots", table).out()).contains(Long.toString(first));
        assertThat(ask("history", table).findValues("value"))
                .isEqualTo(ask("history", orders.folder().toString()).findValues("value"));
        assertThat(ask("diff", table).get("total"))
                .isEqualTo(ask("diff", orders.folder().toString()).get("total"));
        assertThat(ask("explain", table).get("causes").has("duplicate")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark", "trino"})
    void changedRowsAreThoseOfTheFiles(String engine, Engines engines) {
        TestTable table = TestTable.create(
                folder.resolve("remote/rows_" + engine), 2, "label string, id long, amount int, note string");
        long before = table.append(row("a", 1, 1, "x"), row("b", 2, 2, "x"), row("c", 3, null, "x"));
        table.copyOnWrite(TestTable.where("id", 1), row("d", 4, 4, "y"));
        table.copyOnWrite(TestTable.where("id", 3), row("c", 3, 30, "y"));
        engines.register(table);
        Function<String, JsonNode> changes = name -> driftscope
                .run("changes", name, "--from", "" + before, "--key", "id", "--format", "json")
                .json();
        JsonNode local = changes.apply(table.folder().toString());
        JsonNode remote = changes.apply(engine + ".remote.rows_" + engine);

        for (String field : List.of("from", "to", "key", "ignored", "inserted", "deleted", "updated")) {
            assertThat(remote.get(field)).as(field).isEqualTo(local.get(field));
        }
        assertThat(remote.get("rows")).hasSize(3).containsExactlyInAnyOrderElementsOf(local.get("rows"));
        assertThat(remote.has("changed_columns")).isFalse();
    }

    @Test
    void eachFieldOfAStructIsAColumnOfTheEnginesRows(Engines engines) {
        TestTable table = TestTable.create(
                folder.resolve("remote/nested"),
                2,
                new Schema(
                        NestedField.optional(
                                3, "ref", Row.schema("id long, kind string").asStruct()),
                        NestedField.optional(4, "note", Types.StringType.get())));
        table.append(row(row(1, "a"), "x"));
        engines.register(table);

        JsonNode changes = driftscope
                .run("changes", "spark.remote.nested", "--key", "ref.id", "--ignore", "note", "--format", "json")
                .json();

        assertThat(changes.get("key")).hasToString("[\"ref.id\"]");
        assertThat(changes.get("ignored")).hasToString("[\"note\"]");
        assertThat(changes.at("/rows/0/after"))
                .hasToString("{\"ref.id\":\"1\",\"ref is null\":\"false\",\"ref.kind\":\"a\"}");
    }

    @Test
    void removedDuplicatesAreTracedToTheirReplay(Engines engines) {
        TestTable table = TestTable.create(folder.resolve("remote/replayed"), 2, "order_id long, amount int");
        table.append(IntStream.range(0, 40).mapToObj(id -> row(id, 5)).toList());
        long replay = table.append(row(1, 5), row(2, 5));
        table.append(row(50, 5));
        table.copyOnWrite(TestTable.where("order_id", 1).or(TestTable.where("order_id", 2)), row(1, 5), row(2, 5));
        engines.register(table);

        assertThat(driftscope
                        .run("explain", "trino.remote.replayed", "--format", "json")
                        .json()
                        .findValuesAsText("origin"))
                .contains(Long.toString(replay));
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark", "trino"})
    void aSnapshotThatTheEngineNoLongerHasIsNamed(String engine, Engines engines) throws IOException {
        TestTable table = TestTable.create(folder.resolve("remote/expired_" + engine), 2, "id long");
        long gone = table.append(row(1));
        table.append(row(2));
        Path before = ForeignFiles.metadataFile(table);
        table.iceberg()
                .expireSnapshots()
                .expireSnapshotId(gone)
                .cleanupLevel(ExpireSnapshots.CleanupLevel.NONE)
                .commit();
        engines.register(table);

        assertThat(Verdicts.verify(driftscope, before, engine, List.of()).refusal())
                .containsIgnoringCase("expired");
    }

    @Test
    void aWrongPasswordIsSaidAndNotShown(Engines engines) {
        Driftscope other =
                new Driftscope(folder.resolve("other"), Map.of("WRONG", "not-the-password", "STORE", "driftscope"));
        other.run(
                "engine",
                "add",
                "secure",
                "--url",
                "https://127.0.0.1:" + engines.port("trino-tls"),
                "--property",
                "user=analyst",
                "--property",
                "password=${WRONG}",
                "--property",
                "SSLTrustStorePath=" + engines.trustStore(),
                "--property",
                "SSLTrustStorePassword=${STORE}");

        assertThat(Verdicts.verify(other, orders.folder(), "secure", List.of()).refusal())
                .containsIgnoringCase("password")
                .doesNotContain("not-the-password");
    }

    @Test
    void cancellingStopsTheQueryOnTheEngine(Engines engines) throws InterruptedException {
        String running =
                "SELECT count(*) FROM system.runtime.queries WHERE state = 'RUNNING' AND query LIKE 'SELECT max(a%'";
        Progress progress = Progress.silent();
        try (Engine trino = engines.connect("trino")) {
            CompletableFuture<Rows> query = CompletableFuture.supplyAsync(
                    () -> trino.query(
                            "SELECT max(a * b * c) FROM UNNEST(sequence(1, 9999)) t(a), UNNEST(sequence(1, 9999)) u(b), UNNEST(sequence(1, 9999)) v(c)",
                            progress),
                    work -> new Thread(work).start());
            await(engines, running, "1");
            progress.cancel();
            assertThatThrownBy(query::join).hasCauseInstanceOf(CancellationException.class);
        }
        await(engines, running, "0");
    }

    private static void await(Engines engines, String sql, String wanted) throws InterruptedException {
        for (int turn = 0; !wanted.equals(engines.sql("trino", sql).get(0).get(0)); turn++) {
            assertThat(turn).as("tries until %s gives %s", sql, wanted).isLessThan(100);
            Thread.sleep(200);
        }
    }
}
