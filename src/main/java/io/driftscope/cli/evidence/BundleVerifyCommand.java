package io.driftscope.cli.evidence;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.bundle.BundleFile;
import io.driftscope.bundle.inspection.Inspection;
import io.driftscope.bundle.inspection.Inspector;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.services.Services;
import io.driftscope.task.UserException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description =
                "Check a bundle's hashes, and recompute its sums and counts from its own changed rows. It contacts nothing, unless --recompute or --table is given.",
        footer = {
            "%nExamples:",
            "  driftscope bundle verify evidence.zip",
            "  driftscope bundle verify evidence.zip --recompute",
            "%nExit status: 0 intact; 1 altered; 2 refused, or the table could not be read."
        })
public final class BundleVerifyCommand implements Callable<Integer> {
    private final Services services;
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE.zip", description = "The bundle.")
    private Path file;

    @Option(names = "--digest", paramLabel = "SHA256", description = "The digest that the bundle's maker quoted.")
    private @Nullable String digest;

    @Option(
            names = "--recompute",
            description = "Also open the table that the bundle names, and recompute everything from its snapshots.")
    private boolean recompute;

    @Option(names = "--table", paramLabel = "TABLE", description = "The same, where the table is now found here.")
    private @Nullable String table;

    @Mixin
    private OutputOptions output;

    public BundleVerifyCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Optional<String> quoted =
                Optional.ofNullable(digest).map(text -> text.strip().replaceFirst("(?i)^sha-?256:\\s*", ""));
        if (quoted.filter(text -> !text.matches("\\p{XDigit}{64}")).isPresent()) {
            throw new UserException("--digest takes the 64 hexadecimal digits that the export printed.", "");
        }
        Inspection inspection = terminal.withProgress(progress -> {
            try (BundleFile bundle = BundleFile.open(file, services.sandboxes(), progress)) {
                return new Inspector(bundle).inspect(quoted, tables(bundle), progress);
            }
        });
        output.format()
                .print(
                        Document.of(
                                inspection::write,
                                page -> page.page(inspection.page()),
                                data -> data.grid(inspection.grid())),
                        terminal);
        return inspection.exitStatus();
    }

    private Optional<AnalysisService> tables(BundleFile bundle) {
        String moved = table;
        if (moved == null) {
            return recompute ? Optional.of(services.analysis()) : Optional.empty();
        }
        AnalysisService service = services.analysis();
        return Optional.of(service.opening(reference -> service.tables()
                .apply(
                        reference.equals(bundle.manifest()
                                        .comparisons()
                                        .get(0)
                                        .question()
                                        .b()
                                        .table())
                                ? moved
                                : reference)));
    }
}
