package io.driftscope.cli;

import io.driftscope.task.Progress;
import java.io.PrintWriter;
import java.util.function.Function;

/**
 * The two streams of a command.
 *
 * @param interactive whether a person is watching, and progress is worth showing
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
    private static final String CLEAR_LINE = "\r\u001b[K";

    /** Runs work with its progress on one line, which is cleared afterwards. */
    <T> T withProgress(Function<Progress, T> work) {
        if (!interactive) {
            return work.apply(Progress.silent());
        }
        try {
            return work.apply(new Progress((stage, fraction) -> {
                err.print(CLEAR_LINE + stage + (fraction < 0 ? "…" : " (" + Math.round(fraction * 100) + "%)"));
                err.flush();
            }));
        } finally {
            err.print(CLEAR_LINE);
            err.flush();
        }
    }
}
