package io.driftscope.task;

import java.util.Locale;

/** Counts in running text. */
public final class Plural {
    private Plural() {}

    /** "1 file", "1,200 files". */
    public static String of(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
