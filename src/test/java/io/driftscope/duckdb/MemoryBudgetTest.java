package io.driftscope.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.benmanes.caffeine.cache.Cache;
import io.driftscope.task.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class MemoryBudgetTest {
    private static final long BUDGET = 120L << 20;

    @TempDir
    Path folder;

    private final SandboxPool pool = new SandboxPool(() -> folder, () -> BUDGET);
    private final List<Sandbox> opened = new ArrayList<>();

    @AfterEach
    void close() {
        opened.forEach(Sandbox::close);
    }

    @Test
    void aDatabaseHasTheWholeBudgetWhileItIsAlone() {
        Sandbox first = open();
        assertThat(limitOf(first)).isEqualTo("120.0 MiB");

        Sandbox second = open();
        assertThat(limitOf(second)).isEqualTo("60.0 MiB");
        assertThat(limitOf(first)).isEqualTo("60.0 MiB");

        second.close();
        assertThat(limitOf(first)).isEqualTo("120.0 MiB");
    }

    @Test
    void tablesThatOutgrowTheBudgetTogetherGoToDiskAndKeepTheirRows() {
        long rows = 5_000_000;
        for (int table = 0; table < 6; table++) {
            Database database = open().database();
            database.execute("CREATE TABLE t AS SELECT range AS n FROM range(" + rows + ")", Progress.silent());
            if (table == 0) {
                assertThat(bytesHeldBy(database)).isGreaterThan(BUDGET / 4);
            }
        }

        // The two that were used longest ago are asked last, as asking makes a database active again.
        assertThat(IntStream.of(5, 4, 3, 2, 1, 0)
                        .mapToLong(table -> bytesHeldBy(opened.get(table).database()))
                        .sum())
                .isLessThanOrEqualTo(BUDGET);
        for (Sandbox sandbox : opened) {
            assertThat(sandbox.database().number("SELECT sum(n) FROM t", Progress.silent()))
                    .isEqualTo(rows * (rows - 1) / 2);
            assertThat(limitOf(sandbox)).isEqualTo("27.0 MiB");
        }
    }

    @Test
    void aStatementWaitsForMemoryThatARunningOneHolds() throws Exception {
        Database holding = open().database();
        Database waiting = open().database();
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        open().close();
        // Each had a third. This statement starts with a half, which is too much once a third database opens.
        FutureTask<?> holder =
                startAndLetWait(() -> holding.query("SELECT 1", Progress.silent(), row -> release.join()));
        FutureTask<String> newcomer = startAndLetWait(() -> limitOf(open()));
        try {
            assertThat(newcomer).isNotDone();
            assertThat(waiting.number("SELECT 7", Progress.silent()))
                    .as("it has its share already")
                    .isEqualTo(7);
        } finally {
            release.complete(true);
        }

        holder.get();
        assertThat(newcomer.get()).isEqualTo("40.0 MiB");
    }

    @Test
    void waitingForMemoryCanBeCancelled() throws Exception {
        Database holding = open().database();
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        FutureTask<?> holder =
                startAndLetWait(() -> holding.query("SELECT 1", Progress.silent(), row -> release.join()));
        Progress progress = Progress.silent();
        try (Sandbox second = pool.open(Optional.empty())) {
            FutureTask<Long> waiter = startAndLetWait(() -> second.database().number("SELECT 1", progress));
            progress.cancel();
            assertThatThrownBy(waiter::get).hasCauseInstanceOf(CancellationException.class);
        } finally {
            release.complete(true);
        }
        holder.get();
    }

    @Test
    void cachesOnTheHeapFollowTheShare() {
        Sandbox first = open();
        Cache<Integer, Integer> cache = first.caches().newCache(100, (key, value) -> 1);
        IntStream.range(0, 100).forEach(key -> cache.put(key, key));
        assertThat(cache.asMap()).hasSize(100);

        open();

        assertThat(cache.asMap()).hasSize(50);
    }

    private Sandbox open() {
        Sandbox sandbox = pool.open(Optional.empty());
        opened.add(sandbox);
        sandbox.database().number("SELECT 1", Progress.silent());
        return sandbox;
    }

    private static String limitOf(Sandbox sandbox) {
        return sandbox.database()
                .query("SELECT current_setting('memory_limit')", Progress.silent(), row -> row.getString(1))
                .get(0);
    }

    private static long bytesHeldBy(Database database) {
        return database.number("SELECT sum(memory_usage_bytes) FROM duckdb_memory()", Progress.silent());
    }

    private static <T> FutureTask<T> startAndLetWait(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        return task;
    }
}
