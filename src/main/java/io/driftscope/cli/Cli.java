package io.driftscope.cli;

import io.driftscope.evidence.Figures;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. Without a command it opens the window. */
@Command(
        name = "driftscope",
        description = "Finds the commit to an Apache Iceberg table that moved a number. Without a command, opens the"
                + " window.",
        synopsisSubcommandLabel = "[COMMAND]",
        footer = {
            "%nExamples:",
            "  driftscope",
            "  driftscope demo lake",
            "  driftscope snapshots lake/analytics/orders",
            "  driftscope diff lake/analytics/orders --metric 'sum(net_revenue)' --by country",
            "%nExit status: 0 done; 2 could not do it."
        })
public final class Cli implements Runnable {
    private static final int COULD_NOT_DO_IT = 2;

    private final Services services;
    private final Terminal terminal;

    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show a failure's stack trace.")
    boolean debug;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public Cli(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    Services services() {
        return services;
    }

    /** Returns the exit status. */
    public int execute(String... arguments) {
        CommandLine line = new CommandLine(this);
        Stream.of(
                        CatalogCommands.all(services, terminal),
                        RowCommands.all(services, terminal),
                        VerifyCommands.all(services, terminal),
                        ExplainCommands.all(services, terminal),
                        KpiCommands.all(services, terminal),
                        EvidenceCommands.all(services, terminal),
                        Scd2Commands.all(services, terminal))
                .flatMap(List::stream)
                .forEach(line::addSubcommand);
        line.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((failure, ignored) -> misused(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure));
        line.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec()
                        .usageMessage()
                        .sortOptions(false)
                        .abbreviateSynopsis(true));
        try {
            int status = line.execute(arguments);
            return terminal.out().checkError() && status == 0
                    ? failed(
                            new UserException("Cannot write to standard output.", "It is closed, or its disk is full."))
                    : status;
        } catch (VirtualMachineError | LinkageError failure) {
            return failed(failure);
        } finally {
            terminal.err().flush();
        }
    }

    @Override
    public void run() {
        services.window().show(Optional.empty());
    }

    private int misused(CommandLine.ParameterException failure) {
        terminal.err().println("driftscope: " + failure.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(failure, terminal.err());
        terminal.err()
                .println("See \"" + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help\".");
        return COULD_NOT_DO_IT;
    }

    private int failed(Throwable failure) {
        UserException explained = UserException.of(failure);
        terminal.err().println("driftscope: " + Figures.printable(explained.problem()));
        if (!explained.advice().isEmpty()) {
            terminal.err().println(Figures.printable(explained.advice()));
        }
        if (debug) {
            failure.printStackTrace(terminal.err());
        }
        return COULD_NOT_DO_IT;
    }
}
