package io.driftscope.cli.option;

import io.driftscope.bundle.redaction.Disclosure;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that limit what a bundle gives away. */
public final class DisclosureOptions {
    @Option(
            names = "--drop",
            paramLabel = "COLUMN",
            description = "Keep this column's values out of the bundle; repeat for more.")
    private List<String> dropped = new ArrayList<>();

    @Option(names = "--aggregates-only", description = "Include no rows.")
    private boolean aggregatesOnly;

    @Option(names = "--max-rows", paramLabel = "N", description = "Include at most N changed rows. Default: 1,000,000.")
    private long maxRows = Disclosure.USUAL_ROWS;

    @Option(
            names = "--include-text",
            paramLabel = "NAME",
            description = "Include a commit annotation or other free text, which is left out by default; repeat for"
                    + " more. \"bundle export --dry-run\" lists the names.")
    private List<String> includedText = new ArrayList<>();

    public Disclosure disclosure() {
        return new Disclosure(dropped, aggregatesOnly, maxRows, includedText);
    }
}
