package io.driftscope.cli.scd2;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.analysis.Scd2Analysis;
import io.driftscope.cli.TableCommand;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.Scd2Options;
import io.driftscope.cli.option.SourceOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.cli.output.Document;
import io.driftscope.cli.output.OutputFormat;
import io.driftscope.compute.TableSession;
import io.driftscope.report.Figures;
import io.driftscope.report.Moments;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.SourceTable;
import io.driftscope.scd2.ValiditySeries;
import io.driftscope.services.Services;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Scd2Setup;
import io.driftscope.task.UserException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** What the commands on one history table share. */
abstract class Scd2Subcommand extends TableCommand implements Callable<Integer> {
    static final int DONE = 0;
    static final int FINDING = 1;

    private static final int MAX_LISTED = 100_000;

    @Mixin
    private Scd2Options options;

    @Mixin
    private ZoneOption zone;

    @Mixin
    private OutputOptions output;

    /** Whether a command can do without the key of the table's entities. */
    enum Key {
        REQUIRED,
        OPTIONAL
    }

    private final Key key;

    Scd2Subcommand(Services services, Terminal terminal, Key key) {
        super(services, terminal);
        this.key = key;
    }

    /** Returns the exit status. */
    abstract int run(Scd2Analysis analysis, KnownScd2Table history);

    /** What the command's own options add to the table's description. */
    private Scd2Setup setup() {
        return source().map(SourceOptions::setup).orElse(Scd2Setup.NONE);
    }

    /** The options of a command that reads the table's source. */
    Optional<SourceOptions> source() {
        return Optional.empty();
    }

    @Override
    public final Integer call() {
        AnalysisService service = services.analysis();
        OpenTable opened = service.tables().apply(table);
        KnownScd2Table history = options.read(opened, setup(), service, zone());
        history.authors().notes().forEach(note -> terminal.err().println(Figures.printable(note)));
        try (TableSession session = service.open(opened)) {
            if (key == Key.REQUIRED && history.table().key().isEmpty()) {
                List<String> likely = terminal.withProgress(new Entities(session, history.table())::suggestKey);
                throw new UserException(
                        "The key of " + opened.name() + " is not known.",
                        "Name it with --key, as in dbt's unique_key."
                                + (likely.isEmpty()
                                        ? ""
                                        : " The rows suggest --key " + String.join(" --key ", likely) + "."));
            }
            Optional<SourceTable> source = source().flatMap(named -> named.open(history, service, zone()));
            return run(new Scd2Analysis(session, history.table(), source, service.settings()), history);
        }
    }

    /** Warns on standard error if the source is newer than what the table's last run saw. */
    void noteSource(Scd2Analysis analysis) {
        analysis.source().flatMap(source -> source.note(analysis.history())).ifPresent(terminal.err()::println);
    }

    ZoneId zone() {
        return zone.zone();
    }

    Moments moments() {
        return new Moments(zone());
    }

    String period(ValiditySeries.Span span) {
        return "From " + Scd2Grids.exact(span.first(), moments()) + " to " + Scd2Grids.exact(span.last(), moments())
                + " " + zone();
    }

    static int listed(int rows) {
        if (rows < 0 || rows > MAX_LISTED) {
            throw new UserException("--rows takes 0 to 100,000.", "");
        }
        return rows;
    }

    OutputFormat format() {
        return output.format();
    }

    void print(Document document) {
        format().print(document, terminal);
    }
}
