package io.driftscope.compute;

import io.driftscope.scan.Slice;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Reads slices in batches, reports how far that is, and counts what was read. */
public final class ReadLog {
    private static final int MAX_BATCH_FILES = 500;
    private static final long MAX_BATCH_ROWS = 16_000_000;

    private final long startNanos = System.nanoTime();
    private final Map<String, Long> sizeByPath = new HashMap<>();
    private final Progress progress;

    public ReadLog(Progress progress) {
        this.progress = progress;
    }

    public static boolean isOneBatch(List<Slice> slices) {
        return slices.size() <= MAX_BATCH_FILES
                && slices.stream()
                                .mapToLong(slice -> Math.max(0, slice.recordCount()))
                                .sum()
                        < MAX_BATCH_ROWS;
    }

    public void inBatches(String stage, List<Slice> slices, Consumer<List<Slice>> work) {
        int start = 0;
        while (start < slices.size()) {
            int end = start;
            long rows = 0;
            while (end < slices.size() && end - start < MAX_BATCH_FILES && rows < MAX_BATCH_ROWS) {
                rows += slices.get(end++).recordCount();
            }
            progress.report(
                    stage + ": " + Plural.of(slices.size(), "file"),
                    start == 0 ? Progress.UNKNOWN : (double) start / slices.size());
            List<Slice> batch = slices.subList(start, end);
            work.accept(batch);
            batch.forEach(this::count);
            start = end;
        }
    }

    public void count(Slice slice) {
        sizeByPath.put(slice.path(), slice.sizeInBytes());
    }

    public Cost cost(int filesTotal) {
        return new Cost(
                sizeByPath.size(),
                filesTotal,
                sizeByPath.values().stream().mapToLong(Long::longValue).sum(),
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
    }
}
