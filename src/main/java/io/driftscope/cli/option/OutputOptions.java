package io.driftscope.cli.option;

import io.driftscope.cli.output.OutputFormat;
import picocli.CommandLine.Option;

/** The form of a command's result. */
public final class OutputOptions {
    @Option(names = "--format", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: table.")
    private OutputFormat format = OutputFormat.TABLE;

    public OutputFormat format() {
        return format;
    }
}
