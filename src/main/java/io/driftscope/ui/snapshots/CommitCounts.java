package io.driftscope.ui.snapshots;

import static java.util.stream.Collectors.joining;

import io.driftscope.task.Plural;
import io.driftscope.timeline.Run;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A run's rows and files in and out, on one short line. */
final class CommitCounts {
    private CommitCounts() {}

    static String describe(Run run) {
        String text = Stream.of(
                        inAndOut(run.rowsAdded(), run.rowsRemoved(), "row"),
                        inAndOut(run.filesAdded(), run.filesRemoved(), "file"))
                .filter(part -> !part.isEmpty())
                .collect(joining(" · "));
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
