package io.driftscope.cli.evidence;

import io.driftscope.cli.TableCommand;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.file.OutputFile;
import io.driftscope.file.OutputKind;
import io.driftscope.report.page.Page;
import io.driftscope.report.page.TextPage;
import io.driftscope.report.retention.Runbook;
import io.driftscope.services.Services;
import io.driftscope.table.OpenTable;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "runbook",
        description =
                "Write a one-page audit runbook for a table: owner, escalation, engine, KPIs, retention and commands.",
        footer = {
            "%nExamples:",
            "  driftscope runbook prod.analytics.orders > RUNBOOK.md",
            "  driftscope runbook prod.analytics.orders --out runbook.html"
        })
public final class RunbookCommand extends TableCommand implements Runnable {
    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "HTML if the name ends in .html, else Markdown. Default: Markdown on standard output.")
    private @Nullable Path out;

    @Mixin
    private ZoneOption zone;

    public RunbookCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    public void run() {
        OpenTable opened = services.tables().open(table);
        Optional<OutputFile> target =
                Optional.ofNullable(out).map(file -> services.outputs().file(file, OutputKind.REPORT));
        Page runbook =
                Runbook.of(opened, services.settings().load(), services.clock().instant(), zone.zone());
        if (target.isEmpty()) {
            terminal.out().print(TextPage.MARKDOWN.render(runbook));
        } else {
            Runbook.save(runbook, target.get());
            terminal.err().println("Wrote " + out + ".");
        }
    }
}
