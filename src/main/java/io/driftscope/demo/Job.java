package io.driftscope.demo;

import io.driftscope.demo.write.SeededIds;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;

/** Whoever makes a commit, as told by the keys that its engine leaves in the snapshot summary. */
public interface Job {
    Map<String, String> summary(Instant committed, SeededIds ids);

    static Job spark(String appName) {
        return (committed, ids) -> {
            String appId =
                    String.format(Locale.ROOT, "app-%s-%04d", started(committed, "yyyyMMddHHmmss"), ids.below(10_000));
            return Map.of(
                    "engine-name", "spark",
                    "engine-version", "4.0.1",
                    "app-name", appName,
                    "app-id", appId,
                    "spark.app.id", appId);
        };
    }

    static Job trino(String user) {
        return (committed, ids) -> Map.of(
                "engine-name",
                "trino",
                "engine-version",
                "476",
                "trino_user",
                user,
                "trino_query_id",
                String.format(Locale.ROOT, "%s_%05d_k7x2q", started(committed, "yyyyMMdd_HHmmss"), ids.below(100_000)));
    }

    /** One long-running job, which has taken a checkpoint every minute since {@code since}. */
    static Job flink(Instant since) {
        return (committed, ids) -> Map.of(
                "engine-name", "flink",
                "engine-version", "1.20.1",
                "flink.job-id", "5f1c0a7be94d42d3a86e07c1b39f6d20",
                "flink.operator-id", "90bea66de1c231edf33913ecd54406c1",
                "flink.max-committed-checkpoint-id",
                        Long.toString(Duration.between(since, committed).toMinutes()));
    }

    /** Engines name a run after the moment it began, a little before its commit. */
    private static String started(Instant committed, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(committed.minusSeconds(41).atOffset(ZoneOffset.UTC));
    }
}
