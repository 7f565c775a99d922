package io.driftscope.cli.evidence;

import picocli.CommandLine.Command;

@Command(
        name = "bundle",
        description = "Export evidence as one zip, and verify such a bundle.",
        synopsisSubcommandLabel = "COMMAND")
public final class BundleCommand {}
