package io.driftscope.scan;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.driftscope.duckdb.Sandbox;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.testing.CatalogTables;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestSandboxes;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeleteSequenceReaderTest {
    @TempDir
    Path folder;

    @Test
    void whatWasDownloadedForAReadIsRemovedAfterIt() throws IOException {
        TestTable orders = TestTable.create(folder.resolve("lake/orders"), 2, "id long");
        orders.append(row(1), row(2), row(3));
        orders.deleteByPosition(where("id", 2));
        HttpServer bucket = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        bucket.createContext("/lake/", this::serve);
        bucket.start();
        Path scratch = folder.resolve("scratch");
        try (Sandbox sandbox = TestSandboxes.under(scratch).open(Optional.empty())) {
            OpenTable table = CatalogTables.add(
                            new Driftscope(folder.resolve("home"), Map.of("SECRET", "not-a-secret")),
                            "lake",
                            Map.of(
                                    "warehouse", "s3://lake",
                                    "s3.endpoint",
                                            "http://127.0.0.1:"
                                                    + bucket.getAddress().getPort(),
                                    "s3.access-key-id", "key",
                                    "s3.secret-access-key", "${SECRET}"))
                    .wiring()
                    .tables()
                    .open(orders.metadata().metadataFileLocation().replace(folder + "/", "s3://"));
            List<Slice> slices = orders.tasks().values().stream()
                    .map(task -> new Slice(task.file(), task.spec(), task.deletes(), 0))
                    .toList();
            DeleteSequenceReader reader = new DeleteSequenceReader(
                    table, sandbox.database(), new SliceReader(table, sandbox), Progress.silent());

            try (Relation rows = reader.read(slices, List.of())) {
                String deleted = "SELECT count(" + DeleteSequenceReader.DELETED_AT + ") FROM (" + rows.sql() + ")";
                assertThat(sandbox.database().number(deleted, Progress.silent()))
                        .isEqualTo(1);
                assertThat(filesIn(scratch)).isPositive();
            }

            assertThat(filesIn(scratch)).isZero();
        } finally {
            bucket.stop(0);
        }
    }

    private static long filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> Files.isRegularFile(file) && !file.endsWith("owner"))
                    .count();
        }
    }

    /** As much of S3 as reading a known file needs. */
    private void serve(HttpExchange request) throws IOException {
        try (request) {
            byte[] file = Files.readAllBytes(
                    folder.resolve(request.getRequestURI().getPath().substring(1)));
            if (request.getRequestMethod().equals("HEAD")) {
                request.getResponseHeaders().set("Content-Length", Integer.toString(file.length));
                request.sendResponseHeaders(200, -1);
                return;
            }
            String[] range = Objects.requireNonNullElse(
                            request.getRequestHeaders().getFirst("Range"), "bytes=0-")
                    .split("[=-]", -1);
            int from = range[1].isEmpty()
                    ? Math.max(0, file.length - Integer.parseInt(range[2]))
                    : Integer.parseInt(range[1]);
            int to = range[1].isEmpty() || range[2].isEmpty()
                    ? file.length
                    : Math.min(file.length, Integer.parseInt(range[2]) + 1);
            request.getResponseHeaders().set("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + file.length);
            request.sendResponseHeaders(206, (long) to - from);
            request.getResponseBody().write(file, from, to - from);
        }
    }
}
