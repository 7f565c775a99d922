package io.driftscope.storage;

import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Runs calls that may hang on separate threads, so that the caller can always cancel or time out. */
public final class RemoteCalls {
    private static final int AT_A_TIME = 32;
    private static final long POLL_MILLIS = 100;

    private RemoteCalls() {}

    /** Fails with {@link NetworkFailure#TIMED_OUT} once the limit has passed. */
    public static <T> T atMost(Duration limit, String server, Progress progress, Supplier<T> call) {
        long start = System.nanoTime();
        return all(List.of(call), Supplier::get, progress, finished -> {
                    if (System.nanoTime() - start > limit.toNanos()) {
                        throw new RemoteException(
                                NetworkFailure.TIMED_OUT,
                                server + " did not answer within " + Plural.of(limit.toSeconds(), "second") + ".",
                                NetworkFailure.TIMED_OUT.advice());
                    }
                })
                .get(0);
    }

    /** Several at a time, with the results in order. The first failure ends the rest. */
    public static <I, T> List<T> all(List<I> items, Function<I, T> call, String stage, Progress progress) {
        return all(
                items,
                call,
                progress,
                finished ->
                        progress.report(stage, finished == 0 ? Progress.UNKNOWN : (double) finished / items.size()));
    }

    static <I, T> List<T> all(List<I> items, Function<I, T> call, Progress progress, IntConsumer whileWaiting) {
        progress.stopIfCancelled();
        if (items.isEmpty()) {
            return List.of();
        }
        ExecutorService threads = Executors.newFixedThreadPool(AT_A_TIME, RemoteCalls::daemon);
        try {
            CompletionService<T> completed = new ExecutorCompletionService<>(threads);
            List<Future<T>> futures = items.stream()
                    .map(item -> completed.submit(() -> call.apply(item)))
                    .toList();
            long reported = System.nanoTime();
            for (int finished = 0; finished < futures.size(); ) {
                Future<T> next = completed.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                progress.stopIfCancelled();
                if (next != null) {
                    next.get();
                    finished++;
                }
                if (finished < futures.size()
                        && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - reported) >= POLL_MILLIS) {
                    reported = System.nanoTime();
                    whileWaiting.accept(finished);
                }
            }
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(failed);
        } finally {
            threads.shutdownNow();
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "driftscope-waiting");
        thread.setDaemon(true);
        return thread;
    }
}
