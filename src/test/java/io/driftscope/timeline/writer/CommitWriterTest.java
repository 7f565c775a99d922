package io.driftscope.timeline.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitWriterTest {
    private static Commit commit(Map<String, String> summary) {
        return new Commit(
                7, OptionalLong.empty(), Instant.parse("2026-04-24T13:32:00Z"), "append", summary, List.of(), false);
    }

    private static Optional<String> link(String template, Map<String, String> summary) {
        return LinkTemplate.parse(template)
                .fill(commit(summary), CommitWriter.of(summary))
                .map(URI::toString);
    }

    @Test
    void namesEachEnginesWriter() {
        CommitWriter spark = CommitWriter.of(Map.of(
                "engine-name",
                "spark",
                "engine-version",
                "4.0.1",
                "app-name",
                "ingest",
                "app-id",
                "a1",
                "spark.app.id",
                "a1",
                "added-records",
                "5"));
        assertThat(spark.facts())
                .containsExactly(
                        Map.entry("engine", "Spark 4.0.1"), Map.entry("job", "ingest"), Map.entry("job id", "a1"));
        assertThat(CommitWriter.of(Map.of("trino_query_id", "q", "trino_user", "dbt"))
                        .name())
                .isEqualTo("dbt on Trino");
        assertThat(CommitWriter.of(Map.of("trino_query_id", "q")).engine()).contains("Trino or Athena");
        assertThat(CommitWriter.of(Map.of("dremio-job-id", "j")).facts())
                .containsEntry("engine", "Dremio")
                .containsEntry("query id", "j");
        assertThat(CommitWriter.of(Map.of("flink.job-id", "0123456789", "flink.max-committed-checkpoint-id", "9"))
                        .name())
                .isEqualTo("Flink job 01234567");
        CommitWriter kafka = CommitWriter.of(
                Map.of("kafka.connect.commit-id", "c", "kafka.connect.offsets.control.connect-orders", "{}"));
        assertThat(kafka.facts())
                .containsOnly(
                        Map.entry("engine", "Kafka Connect"), Map.entry("job", "orders"), Map.entry("query id", "c"));
    }

    @Test
    void keepsAnnotationsApartFromIcebergsOwnKeys() {
        CommitWriter writer = CommitWriter.of(Map.of(
                "airflow.dag-id",
                "nightly",
                "total-cost",
                "3",
                "total-records",
                "9",
                "partitions.day=1",
                "x",
                "app-name",
                "pyspark-shell"));
        assertThat(writer.annotations()).containsOnlyKeys("airflow.dag-id", "total-cost");
        assertThat(writer.name()).isEqualTo("nightly");
    }

    @Test
    void advisesAnAnonymousWriter() {
        CommitWriter nobody = CommitWriter.of(Map.of("added-records", "5", "iceberg-version", "1.9"));
        assertThat(nobody.isAnonymous()).isTrue();
        assertThat(AnnotationAdvice.forWriter(nobody).get(0).code()).contains("snapshot_properties");
        assertThat(AnnotationAdvice.forWriter(CommitWriter.of(Map.of("engine-name", "spark"))))
                .extracting(AnnotationAdvice::engine)
                .containsExactly("Spark DataFrame", "Spark SQL");
    }

    @Test
    void fillsALinkWithEncodedValues() {
        assertThat(link(
                        " https://ci.example.com/{job}?run={run.id}&at={date} ",
                        Map.of("app-name", "a/b c", "run.id", "1&x=$2#")))
                .contains("https://ci.example.com/a%2Fb%20c?run=1%26x%3D%242%23&at=2026-04-24");
        assertThat(link("https://ci.example.com/{query_id}", Map.of())).isEmpty();
        assertThat(link("https://ci.example.com/jobs/{job}/log", Map.of("app-name", "..")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "file:///{job}",
                "{job}",
                "https://{job}/x",
                "https://example.com{job}",
                "https://example.com/{job",
                "https://me:pw@example.com/"
            })
    void refusesATemplateThatCouldLeadAnywhere(String template) {
        assertThatThrownBy(() -> LinkTemplate.parse(template))
                .isInstanceOf(UserException.class)
                .hasMessageNotContaining("pw");
    }
}
