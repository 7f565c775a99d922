package io.driftscope.cli;

import picocli.CommandLine.Command;

@Command(
        name = "bundle",
        description = "Export evidence as one zip, and verify such a bundle.",
        synopsisSubcommandLabel = "COMMAND")
final class BundleCommand {}
