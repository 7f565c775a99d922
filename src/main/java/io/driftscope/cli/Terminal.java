package io.driftscope.cli;

import io.driftscope.report.ControlCharacters;
import io.driftscope.report.Figures;
import io.driftscope.secrets.CredentialMask;
import io.driftscope.task.Progress;
import java.io.PrintWriter;
import java.util.function.Function;

/** The two streams of a command. Whatever a command prints, its control characters are shown and not obeyed. */
public final class Terminal {
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final PrintWriter exactOut;
    private final PrintWriter exactErr;
    private final PrintWriter escapedOut;
    private final PrintWriter escapedErr;
    private final boolean interactive;
    private volatile boolean printsData;

    /** {@code interactive} is whether a person is watching, and progress is worth showing. */
    public Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
        this.exactOut = out;
        this.exactErr = err;
        this.escapedOut = escaping(out);
        this.escapedErr = escaping(err);
        this.interactive = interactive;
    }

    private static PrintWriter escaping(PrintWriter stream) {
        return new PrintWriter(ControlCharacters.escaping(stream), true);
    }

    public PrintWriter out() {
        return printsData ? exactOut : escapedOut;
    }

    public PrintWriter err() {
        return escapedErr;
    }

    /** Standard output without escaping, for the help and its colours. */
    PrintWriter exactOut() {
        return exactOut;
    }

    /** Data for another program stays exact, unless it goes to a screen after all. */
    @SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal().
    void printData(boolean isData) {
        printsData = isData && System.console() == null;
    }

    /** Runs work with its progress on one line, which is cleared afterwards. */
    public <T> T withProgress(Function<Progress, T> work) {
        if (!interactive) {
            return work.apply(Progress.silent());
        }
        try {
            return work.apply(new Progress((stage, fraction) -> {
                exactErr.print(CLEAR_LINE
                        + Figures.printable(CredentialMask.inAddresses(stage))
                        + (fraction < 0 ? "…" : " (" + Math.round(fraction * 100) + "%)"));
                exactErr.flush();
            }));
        } finally {
            exactErr.print(CLEAR_LINE);
            exactErr.flush();
        }
    }
}
