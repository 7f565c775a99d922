package io.driftscope.explain;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisOptions;
import io.driftscope.analysis.MetricAnalysis;
import io.driftscope.app.Wiring;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.explain.blame.Authors;
import io.driftscope.file.Folders;
import io.driftscope.question.PinnedClock;
import io.driftscope.question.Question;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.testing.DailySales;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import io.driftscope.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kept explanation is the one that would be worked out now. Each is compared with that of a home without a cache. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KeptExplanationTest {
    /** The last load is at 02:00 on 12 May. */
    private static final Instant MORNING = Instant.parse("2024-05-12T08:00:00Z");

    private static final String[] REVENUE = {"--metric", "sum(amount)"};

    private Path folder;
    private Path sales;
    private int homes;

    @BeforeAll
    void writeSales(@TempDir Path temporary) {
        folder = temporary;
        sales = withDuplicates("sales").table().folder();
    }

    @Test
    void isTheSameColdWarmAndDamaged() throws IOException {
        Path home = newHome();
        String[] options = {"--metric", "avg(amount)", "--by", "shop"};
        JsonNode cold = explain(home, MORNING, sales, options);
        assertThat(codes(cold)).containsExactly("fan-out");

        assertThat(explain(home, MORNING.plusSeconds(60), sales, options)).isEqualTo(cold);

        try (Stream<Path> files = Files.walk(Folders.under(home).results())) {
            for (Path entry : files.filter(Files::isRegularFile).toList()) {
                byte[] bytes = Files.readAllBytes(entry);
                bytes[bytes.length / 2] ^= 1;
                Files.write(entry, bytes);
            }
        }
        assertThat(explain(home, MORNING, sales, options)).isEqualTo(cold);
    }

    @Test
    void comesBackWholeWithoutReadingARow() {
        Wiring wiring = new Driftscope(keptHome(), Clock.fixed(MORNING, ZoneOffset.UTC)).wiring();
        OpenTable table = wiring.tables().open(sales.toString());
        Comparison lastRun = new Timeline(table).latestChange();
        Question question = Question.inDuckDb(List.of("sum(amount * 2)"), List.of("plan"), List.of(), ZoneOffset.UTC);
        List<Explanation> answers = new ArrayList<>();
        for (int process = 0; process < 2; process++) {
            try (TableSession session = wiring.sessions().open(table)) {
                Analysis analysis =
                        new Analysis(lastRun, question, AnalysisOptions.NONE, Settings.empty(folder), MORNING);
                MetricDiff diff = session.diff(lastRun, question, Progress.silent());
                long before = statementsRun(session);
                answers.add(new MetricAnalysis(session, analysis)
                        .explain(diff, 0, Authors.of(session.timeline()), Progress.silent()));
                // Binding the question takes a statement or two.
                assertThat(statementsRun(session) - before < 5).isEqualTo(process == 1);
            }
        }
        assertThat(answers.get(1).findings().findings())
                .isNotEmpty()
                .isEqualTo(answers.get(0).findings().findings());
        assertThat(answers.get(1).contributions())
                .isNotEmpty()
                .isEqualTo(answers.get(0).contributions());
        assertThat(answers.get(1).splits()).isEqualTo(answers.get(0).splits());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--where|shop = 'Oslo'", "--key|sold_at"})
    void followsTheOptions(String options) {
        Path home = keptHome();
        JsonNode plain = explain(home, MORNING, sales, REVENUE);
        String[] changed = Stream.concat(Stream.of(REVENUE), Stream.of(options.split("\\|")))
                .toArray(String[]::new);

        assertThat(asWithoutCache(home, MORNING, sales, changed)).isNotEqualTo(plain);
    }

    @Test
    void followsWhatIsMarkedAsIntended() throws IOException {
        Path home = newHome();
        JsonNode unmarked = explain(home, MORNING, sales, REVENUE);
        Path settings = Folders.under(home).settingsFile();
        Files.createDirectories(settings.getParent());
        Files.writeString(
                settings, """
                version: 1
                tables:
                  "%s":
                    intended:
                      - code: fan-out
                        began: "%s"
                """.formatted(sales, unmarked.at("/findings/0/began").asText()));

        JsonNode marked = explain(home, MORNING, sales, REVENUE);
        assertThat(codes(marked)).isEmpty();
        assertThat(marked.path("intended").findValuesAsText("code")).containsExactly("fan-out");

        Files.delete(settings);
        assertThat(explain(home, MORNING, sales, REVENUE)).isEqualTo(unmarked);
    }

    @Test
    void noticesThatALoadHasBecomeOverdue() {
        Path home = keptHome();
        assertThat(codes(explain(home, MORNING, sales, REVENUE))).doesNotContain("stale");

        assertThat(codes(explain(home, MORNING.plus(Duration.ofDays(3)), sales, REVENUE)))
                .contains("stale");
        assertThat(codes(explain(home, MORNING.plus(Duration.ofDays(30)), sales, REVENUE)))
                .doesNotContain("stale");
    }

    /** The totals stay the same, so only the clock can tell the two answers apart. */
    @Test
    void followsAClockThatADialectReads() {
        Path home = keptHome();
        String[] options = {
            "--dialect",
            "spark",
            "--metric",
            "count_if(shop = CASE WHEN day(curdate()) = 12 THEN 'Oslo' ELSE 'Cork' END) + 0 * count(*)"
        };
        explain(home, MORNING, sales, options);

        asWithoutCache(home, Instant.parse("2024-05-13T00:30:00Z"), sales, options);
        assertThat(PinnedClock.mayBeReadBy(
                        Question.inDuckDb(List.of(options[3]), List.of(), List.of(), ZoneOffset.UTC), List.of()))
                .isTrue();
    }

    @Test
    void followsTheTablesHistoryAndItsLookups() {
        Path home = newHome();
        DailySales own = withDuplicates("own");
        Path table = own.table().folder();
        TestTable shops = TestTable.create(folder.resolve("shops"), 2, "name string, region string");
        shops.append(row("Oslo", "north"), row("Lima", "south"), row("Cork", "north"));
        String[] options = {
            "--from",
            Long.toString(own.table().iceberg().currentSnapshot().parentId()),
            "--metric",
            "sum(amount)",
            "--where",
            "s.region = 'south'",
            "--join",
            "s=" + shops.folder(),
            "--on",
            "shop = s.name"
        };
        JsonNode first = explain(home, MORNING, table, options);

        shops.at(MORNING.minusSeconds(60)).copyOnWrite(TestTable.where("name", "Oslo"), row("Oslo", "south"));
        JsonNode moved = asWithoutCache(home, MORNING, table, options);
        assertThat(moved).isNotEqualTo(first);
        assertThat(moved.toString()).contains(Long.toString(shops.head()));
        assertThat(explain(home, MORNING, table, options)).isEqualTo(moved);

        List<Snapshot> oldest =
                Lists.newArrayList(own.table().iceberg().snapshots()).subList(0, 6);
        oldest.forEach(snapshot -> own.table().expire(snapshot.snapshotId()));
        assertThat(asWithoutCache(home, MORNING, table, options)).isNotEqualTo(moved);
    }

    @Test
    void followsDbtsArtifacts() throws IOException {
        Path home = newHome();
        Path table = withDuplicates("lake/analytics/sales").table().folder();
        Path target = Files.createDirectories(folder.resolve("lake/.dbt-artifacts/run"));
        JsonNode without = explain(home, MORNING, table, REVENUE);

        Files.writeString(target.resolve("manifest.json"), """
                {"metadata": {"adapter_type": "trino", "invocation_id": "nightly"},
                 "nodes": {"model.shop.fct_sales": {"name": "fct_sales", "schema": "analytics", "alias": "sales",
                   "config": {"materialized": "incremental", "unique_key": ["shop", "sale_id"]}}}}
                """);
        Files.writeString(target.resolve("run_results.json"), """
                {"metadata": {"invocation_id": "nightly"}, "results": [{"unique_id": "model.shop.fct_sales", "status": "success",
                  "timing": [{"name": "execute", "started_at": "2024-05-12T01:59:55Z", "completed_at": "2024-05-12T02:00:05Z"}]}]}
                """);
        JsonNode with = asWithoutCache(home, MORNING, table, REVENUE);

        assertThat(without.toString()).doesNotContain("fct_sales");
        assertThat(with.path("commits").toString()).contains("fct_sales");
        assertThat(with.path("key")).extracting(JsonNode::asText).containsExactly("shop", "sale_id");
    }

    private DailySales withDuplicates(String name) {
        DailySales table = new DailySales(folder.resolve(name));
        table.load(sale -> sale.shop().equals("Lima") ? Stream.of(sale, sale) : Stream.of(sale));
        return table;
    }

    private Path keptHome() {
        return folder.resolve("kept");
    }

    private Path newHome() {
        return folder.resolve("home" + homes++);
    }

    private JsonNode asWithoutCache(Path home, Instant now, Path table, String... options) {
        JsonNode answer = explain(home, now, table, options);
        assertThat(answer).isEqualTo(explain(newHome(), now, table, options));
        return answer;
    }

    private static JsonNode explain(Path home, Instant now, Path table, String... options) {
        ObjectNode answer = (ObjectNode) new Driftscope(home, Clock.fixed(now, ZoneOffset.UTC))
                .run(Stream.concat(Stream.of("explain", table.toString(), "--format", "json"), Stream.of(options))
                        .toArray(String[]::new))
                .json();
        answer.findParents("cost").forEach(parent -> ((ObjectNode) parent).remove("cost"));
        return answer;
    }

    private static List<String> codes(JsonNode explanation) {
        return Stream.of("findings", "other_findings")
                .flatMap(list -> explanation.path(list).findValuesAsText("code").stream())
                .toList();
    }

    private static long statementsRun(TableSession session) {
        return session.withState(Progress.silent(), state -> state.database().statementsRun());
    }
}
