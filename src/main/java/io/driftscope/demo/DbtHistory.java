package io.driftscope.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.driftscope.demo.write.DemoWarehouse;
import io.driftscope.demo.write.StagedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** The target folders of the story's dbt runs: two on Trino, on Spark the one that removes the duplicates, and a snapshot that ran twice. */
record DbtHistory(StoryCalendar calendar, DemoWarehouse warehouse, StagedFolder staged) {
    private static final String FOLDER = ".dbt-artifacts";

    /** Call it once the tables are written, as a run quotes its commit's query id. */
    void write() throws IOException {
        run(calendar.at(3, "07:15"), "trino", DbtProject.ORDERS_CODE);
        run(calendar.at(2, "07:15"), "trino", DbtProject.ORDERS_CODE_WITHOUT_TESTS);
        snapshotRun(calendar.at(CustomersHistory.DAYS_SINCE_DOUBLE_RUN, CustomersHistory.SECOND_RUN));
        Instant repair = calendar.at(0, "13:32");
        run(repair, "spark", DbtProject.ORDERS_CODE_WITHOUT_TESTS);
        Instant checked = repair.minusSeconds(70);
        save(
                repair,
                "sources",
                Map.of(
                        "metadata", metadata("sources/v3", checked, checked, "spark"),
                        "results",
                                List.of(
                                        freshness(DbtProject.EVENTS, calendar.at(0, "13:14"), checked, 6),
                                        freshness(DbtProject.CUSTOMERS, calendar.at(0, "00:55"), checked, 72))));
    }

    private void run(Instant committed, String adapter, String ordersCode) throws IOException {
        Instant start = committed.minusSeconds(48);
        Instant end = committed.plusSeconds(21);
        Map<String, String> response = response(committed);
        save(committed, "manifest", DbtProject.manifest(metadata("manifest/v12", start, start, adapter), ordersCode));
        save(
                committed,
                "run_results",
                Map.of(
                        "metadata", metadata("run-results/v6", start, end, adapter),
                        "args", Map.of("which", "run"),
                        "elapsed_time", Duration.between(start, end).toSeconds(),
                        "results",
                                List.of(
                                        result(
                                                DbtProject.ORDERS,
                                                start.plusSeconds(6),
                                                committed.plusSeconds(2),
                                                response),
                                        result(DbtProject.DAILY_REVENUE, committed.plusSeconds(3), end, Map.of()))));
    }

    private static Map<String, Object> metadata(String schema, Instant invoked, Instant generated, String adapter) {
        return Map.of(
                "dbt_schema_version",
                "https://schemas.getdbt.com/dbt/" + schema + ".json",
                "dbt_version",
                "1.10.0",
                "generated_at",
                generated.toString(),
                "invocation_id",
                UUID.nameUUIDFromBytes(invoked.toString().getBytes(UTF_8)).toString(),
                "adapter_type",
                adapter);
    }

    private static Map<String, Object> result(String node, Instant start, Instant end, Map<String, String> response) {
        return Map.of(
                "unique_id",
                node,
                "status",
                "success",
                "adapter_response",
                response,
                "timing",
                List.of(Map.of("name", "execute", "started_at", start.toString(), "completed_at", end.toString())));
    }

    private static Map<String, Object> freshness(String source, Instant newest, Instant checked, int hours) {
        return Map.of(
                "unique_id",
                source,
                "status",
                "pass",
                "max_loaded_at",
                newest.toString(),
                "snapshotted_at",
                checked.toString(),
                "criteria",
                Map.of("warn_after", Map.of("count", hours, "period", "hour")));
    }

    private void save(Instant run, String artifact, Map<String, Object> content) throws IOException {
        Path folder = staged.stagedPathOf(staged.destination()
                .resolve(FOLDER)
                .resolve(DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmm", Locale.ROOT)
                        .format(run.atOffset(ZoneOffset.UTC))));
        new ObjectMapper()
                .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS, SerializationFeature.INDENT_OUTPUT)
                .writeValue(
                        Files.createDirectories(folder)
                                .resolve(artifact + ".json")
                                .toFile(),
                        content);
    }

    private void snapshotRun(Instant committed) throws IOException {
        Instant start = committed.minusSeconds(30);
        Instant end = committed.plusSeconds(4);
        save(
                committed,
                "manifest",
                DbtProject.manifest(metadata("manifest/v12", start, start, "trino"), DbtProject.ORDERS_CODE));
        save(
                committed,
                "run_results",
                Map.of(
                        "metadata",
                        metadata("run-results/v6", start, end, "trino"),
                        "args",
                        Map.of("which", "snapshot"),
                        "elapsed_time",
                        Duration.between(start, end).toSeconds(),
                        "results",
                        List.of(result(DbtProject.SNAPSHOT, start, end, response(committed)))));
    }

    private Map<String, String> response(Instant committed) {
        return warehouse
                .summaryAt(committed)
                .map(summary -> summary.get("trino_query_id"))
                .map(id -> Map.of("query_id", id))
                .orElse(Map.of());
    }
}
