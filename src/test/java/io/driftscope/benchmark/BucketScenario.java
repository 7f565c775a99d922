package io.driftscope.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.CatalogTables;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Minio;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The main table's change, read from S3 through a proxy that delays each request. */
record BucketScenario(Bench bench, Scoreboard board) {
    void run() throws Exception {
        Path table = bench.table("orders_thin", folder -> Orders.build(folder, Orders.DAYS, 2_000, bench.duckDb()));
        Path place = Files.createTempDirectory(bench.folder(), "bucket");
        try (Minio minio = new Minio(place.resolve("minio"))) {
            String uri = minio.upload(table, "own/orders");
            String[] question = {"--from", "a", "--metric", "sum(net_revenue)", "--by", "country", "--deltas-only"};
            // The first turn only loads the client's classes. Each has an empty cache.
            for (String turn : List.of("warm-up", "counted")) {
                Driftscope driftscope = CatalogTables.add(
                        new Driftscope(place.resolve(turn), Minio.environment()),
                        "lake",
                        minio.relayed(),
                        Map.of("warehouse", "s3://lake/own"));
                minio.relay().reset();
                minio.relay().delay(Duration.ofMillis(50));
                assertThat(driftscope.diff(uri, question).json().get("groups"))
                        .isEqualTo(
                                bench.driftscope().diff(table, question).json().get("groups"));
            }
            board.atMost(
                    "Deltas from S3, 50 ms a request, cache empty",
                    minio.relay().roundTripsInSequence(),
                    "round trips in sequence",
                    15);
        }
    }
}
