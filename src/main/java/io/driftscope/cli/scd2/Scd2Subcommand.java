package io.driftscope.cli.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.cli.Report;
import io.driftscope.cli.Services;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.Scd2Options;
import io.driftscope.cli.option.SourceOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.compute.TableSession;
import io.driftscope.report.Figures;
import io.driftscope.report.Moments;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.SourceTable;
import io.driftscope.scd2.ValiditySeries;
import io.driftscope.settings.EngineSettings;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Scd2Setup;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Policy;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What the commands on one history table share. */
abstract class Scd2Subcommand implements Callable<Integer> {
    static final int DONE = 0;
    static final int FINDING = 1;

    private static final int MAX_LISTED = 100_000;

    final Services services;
    final Terminal terminal;

    @Parameters(index = "0", paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    private String table;

    @Mixin
    private Scd2Options options;

    @Mixin
    private ZoneOption zone;

    @Mixin
    private OutputOptions output;

    @Spec
    private CommandSpec command;

    Scd2Subcommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    /** Returns the exit status. */
    abstract int run(TableSession session, KnownScd2Table history, Report report);

    /** What the command's own options add to the table's description. */
    Scd2Setup setup() {
        return Scd2Setup.NONE;
    }

    boolean needsKey() {
        return true;
    }

    @Override
    public final Integer call() {
        OpenTable opened = services.tables().open(table);
        KnownScd2Table history = options.read(opened, setup(), services, zone());
        history.authors().notes().forEach(note -> terminal.err().println(Figures.printable(note)));
        try (TableSession session = services.sessions().open(opened)) {
            if (needsKey() && history.table().key().isEmpty()) {
                List<String> likely = terminal.withProgress(new Entities(session, history.table())::suggestKey);
                throw new UserException(
                        "The key of " + opened.name() + " is not known.",
                        "Name it with --key, as in dbt's unique_key."
                                + (likely.isEmpty()
                                        ? ""
                                        : " The rows suggest --key " + String.join(" --key ", likely) + "."));
            }
            return run(session, history, new Report(output, terminal));
        }
    }

    /** Opens the source, and warns on standard error if it is newer than what the table's last run saw. */
    Optional<SourceTable> openWithNote(SourceOptions options, KnownScd2Table history) {
        Optional<SourceTable> source = options.open(history, services, zone());
        source.flatMap(opened -> opened.note(history.table())).ifPresent(terminal.err()::println);
        return source;
    }

    ZoneId zone() {
        return zone.zone();
    }

    Moments moments() {
        return new Moments(zone());
    }

    Instant now() {
        return services.clock().instant();
    }

    String period(ValiditySeries.Span span) {
        return "From " + Scd2Grids.exact(span.first(), moments()) + " to " + Scd2Grids.exact(span.last(), moments())
                + " " + zone();
    }

    Assessment assess(KnownScd2Table history) {
        return Assessment.of(history.table().table()).under(policy(history));
    }

    Policy policy(KnownScd2Table history) {
        // The commands that take --source are those that read it, whether it was typed or saved.
        Optional<OpenTable> source = history.setup()
                .source()
                .filter(named -> command.findOption("--source") != null)
                .map(services.tables()::open);
        return EngineSettings.policy(
                services.settings().load(),
                Stream.concat(Stream.of(history.table().table()), source.stream())
                        .toList());
    }

    static int listed(int rows) {
        if (rows < 0 || rows > MAX_LISTED) {
            throw new UserException("--rows takes 0 to 100,000.", "");
        }
        return rows;
    }

    /** CSV has no room for prose, so there a cut-off goes to standard error. */
    static void sayIfCut(Report report, Terminal terminal, long shown, long all, String noun) {
        if (shown < all) {
            String line = "These are the first " + Figures.count(shown) + " of " + Plural.of(all, noun) + ".";
            report.say(line);
            if (report.isCsv()) {
                terminal.err().println(line);
            }
        }
    }
}
