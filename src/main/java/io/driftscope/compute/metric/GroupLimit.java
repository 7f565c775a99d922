package io.driftscope.compute.metric;

import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.util.Locale;

/**
 * How many groups a result may have. They are held in the Java heap, which would otherwise fill up slowly, with the
 * garbage collector taking nearly all the time, before anything failed.
 *
 * @param bytesPerGroup at the most, from building the result to printing it, without the text of its key
 */
public record GroupLimit(long bytesPerGroup, long heapBytes) {
    static final int MAX_GROUPS = 2_000_000;

    /** For everything but the groups. */
    private static final long RESERVED_BYTES = 48L << 20;

    private static final long GIGABYTE = 1L << 30;

    static GroupLimit ofDiff(int dimensions, int metrics) {
        return new GroupLimit(
                260 + (80L * dimensions) + (650L * metrics),
                Runtime.getRuntime().maxMemory());
    }

    /** An explanation holds each group's totals twice, its causes, and its cell in the search for segments. */
    public static GroupLimit ofExplanation(int dimensions, int parts) {
        return new GroupLimit(
                900 + (300L * dimensions) + (500L * parts), Runtime.getRuntime().maxMemory());
    }

    /** For the changed rows of an explanation, by cause and by the searched dimensions. */
    public static GroupLimit ofCells(int dimensions, int parts) {
        return new GroupLimit(
                700 + (20L * dimensions) + (200L * parts), Runtime.getRuntime().maxMemory());
    }

    /** The number of groups with short keys that is allowed. */
    public long groups() {
        return Math.max(0, Math.min(MAX_GROUPS, (heapBytes - RESERVED_BYTES) / bytesPerGroup));
    }

    /** The limit that holds whatever the memory. */
    static void requireAllowed(long groups) {
        if (groups > MAX_GROUPS) {
            throw new UserException(
                    "The dimensions make more than " + Plural.of(MAX_GROUPS, "group") + ".",
                    "Group by something coarser, or add a filter.");
        }
    }

    /** Refuses groups that are too many, or would not fit. {@code keyBytes} is the length of all their keys together. */
    public void require(long groups, long keyBytes) {
        requireAllowed(groups);
        long needed = RESERVED_BYTES + (groups * bytesPerGroup) + keyBytes;
        if (needed > heapBytes) {
            throw new UserException(
                    "The dimensions make " + Plural.of(groups, "group") + ", which need about " + megabytes(needed)
                            + " of memory. Driftscope may use " + megabytes(heapBytes) + ".",
                    "Group by something coarser, add a filter, or allow more with DRIFTSCOPE_JAVA_OPTS=-Xmx"
                            + ((needed * 5 / 4 / GIGABYTE) + 1) + "g.");
        }
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%,d MB", bytes >> 20);
    }
}
