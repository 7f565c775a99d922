package io.driftscope.cli.option;

import io.driftscope.report.Figures;
import io.driftscope.report.GridFormat;
import io.driftscope.secrets.CredentialMask;
import java.io.PrintWriter;
import picocli.CommandLine.Option;

/** The form of a command's result. */
public final class OutputOptions {
    public enum Format {
        TABLE,
        JSON,
        CSV,
        MARKDOWN
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), json, csv or markdown.")
    private Format format = Format.TABLE;

    public Format format() {
        return format;
    }

    /** For the formats other than JSON. */
    public GridFormat gridFormat() {
        return format == Format.CSV
                ? GridFormat.CSV
                : format == Format.MARKDOWN ? GridFormat.MARKDOWN : GridFormat.TEXT;
    }

    /** Writes a line of prose, in the formats that have room for it. */
    public void say(PrintWriter out, String line) {
        String shown = Figures.printable(CredentialMask.inAddresses(line));
        if (format == Format.TABLE) {
            out.print(shown + "\n");
        } else if (format == Format.MARKDOWN) {
            out.print(line.isEmpty() ? "\n" : "- " + GridFormat.markdown(shown) + "\n");
        }
    }
}
