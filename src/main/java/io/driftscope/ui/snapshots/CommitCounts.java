package io.driftscope.ui.snapshots;

import io.driftscope.task.Plural;
import io.driftscope.timeline.Run;
import java.util.Locale;
import java.util.OptionalLong;
import org.apache.iceberg.DataOperations;

/** A run's rows or files in and out, on one short line. */
final class CommitCounts {
    private CommitCounts() {}

    static String describe(Run run) {
        String rows = inAndOut(run.rowsAdded(), run.rowsRemoved(), "row");
        String files = inAndOut(run.filesAdded(), run.filesRemoved(), "file");
        // A compaction is about files. Otherwise there is room for the rows alone.
        boolean compacts = run.operation().equals(DataOperations.REPLACE);
        String text = rows.isEmpty() || (compacts && !files.isEmpty()) ? files : rows;
        return text.isEmpty() ? "no counts recorded" : text;
    }

    private static String inAndOut(OptionalLong added, OptionalLong removed, String noun) {
        long in = added.orElse(0);
        long out = removed.orElse(0);
        if (in > 0 && out > 0) {
            return String.format(Locale.ROOT, "+%,d −%,d %ss", in, out, noun);
        }
        return in > 0 ? "+" + Plural.of(in, noun) : out > 0 ? "−" + Plural.of(out, noun) : "";
    }
}
