package io.driftscope.cli.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.RowAnalysis;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.ExhibitOptions;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.file.StoredJson;
import io.driftscope.report.Exhibits;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Json;
import io.driftscope.report.RowGrids;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.Scratchpad;
import io.driftscope.rows.Tolerance;
import io.driftscope.services.Services;
import io.driftscope.store.Exhibit;
import io.driftscope.store.Investigation;
import io.driftscope.store.InvestigationStore;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "investigation",
        description =
                "List, show and edit saved investigations. \"driftscope bundle export --investigation\" exports one.",
        synopsisSubcommandLabel = "COMMAND")
public final class InvestigationCommand {
    private static final String TITLE_HELP = "The investigation's title, or the path of its file.";

    private final Services services;
    private final Terminal terminal;

    private InvestigationCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    public static CommandLine of(Services services, Terminal terminal) {
        return new CommandLine(new InvestigationCommand(services, terminal));
    }

    private InvestigationStore store() {
        return new InvestigationStore(services.folders());
    }

    @Command(name = "list", description = "List the investigations, last changed first.")
    void list(@Mixin OutputOptions output) {
        InvestigationStore.Listing listing = store().list();
        Json.Content fields = json -> Json.writeObjects(json, "investigations", listing.saved(), saved -> {
            json.writeStringField("title", saved.investigation().title());
            json.writeNumberField("pins", saved.investigation().exhibits().size());
            json.writeStringField("file", saved.file().toString());
        });
        Grid grid = new Grid(
                List.of(Grid.Column.text("title"), Grid.Column.number("pins"), Grid.Column.text("file")),
                listing.saved().stream()
                        .map(saved -> List.of(
                                Grid.Cell.of(saved.investigation().title()),
                                RowGrids.count(saved.investigation().exhibits().size()),
                                Grid.Cell.of(saved.file().toString())))
                        .toList());
        String none = listing.damaged().isEmpty()
                ? "There are no investigations. Pin a result in the window, or with \"driftscope investigation pin\"."
                : "No investigation can be read.";
        output.format()
                .print(
                        Document.of(
                                fields,
                                page -> {
                                    if (grid.rows().isEmpty()) {
                                        page.say(none);
                                    } else {
                                        page.grid(grid);
                                    }
                                },
                                data -> data.grid(grid)),
                        terminal);
        nameDamaged(listing);
    }

    @Command(name = "show", description = "Show an investigation's pins and conclusion.")
    void show(@Parameters(paramLabel = "TITLE", description = TITLE_HELP) String title, @Mixin OutputOptions output) {
        print(store().require(title).investigation(), output);
    }

    @Command(
            name = "pin",
            description =
                    "Add a result to an investigation, which is started if there is none of that title. Refs and times are saved as snapshot ids.",
            footer = QuestionOptions.REF_HELP)
    void pin(
            @Parameters(index = "0", paramLabel = "TITLE", description = TITLE_HELP) String title,
            @Parameters(index = "1", paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP) String table,
            @Mixin ExhibitOptions options,
            @Option(names = "--as", paramLabel = "TEXT", description = "The pin's title.") @Nullable String name,
            @Option(names = "--note", paramLabel = "TEXT", description = "What it shows.", defaultValue = "")
                    String note,
            @Option(names = "--rows", description = "Pin the changed rows.") boolean rows,
            @Option(names = "--sql", paramLabel = "QUERY", description = "Pin a SELECT over a, b and changes.")
                    @Nullable
                    String sql,
            @Mixin OutputOptions output) {
        if (title.isBlank() || (rows && sql != null)) {
            throw new UserException(
                    title.isBlank() ? "The investigation needs a title." : "--rows and --sql do not go together.", "");
        }
        AnalysisService service = services.analysis();
        Exhibit asked = options.exhibit(table, service);
        Exhibit exhibit = sql != null
                ? asked.ofSql(sql)
                : rows
                        ? asked.ofRows(Optional.empty())
                        : asked.verification() != null ? asked.as(Exhibit.Kind.VERIFICATION) : asked;
        Analysis analysis = service.resolve(exhibit.question());
        MetricDiff diff;
        try (TableSession session = service.open(analysis)) {
            diff = terminal.withProgress(
                    progress -> session.diff(analysis.comparison(), analysis.question(), progress));
            if (sql != null) {
                RowQuestion views = new RowAnalysis(session, analysis).question(Tolerance.NONE);
                terminal.withProgress(progress -> new Scratchpad(session, service.tables()).run(sql, views, progress));
            }
        }
        Exhibit pinned = exhibit.described(Objects.requireNonNullElse(name, Exhibits.title(diff, 0)), note)
                .showing(Exhibits.figures(diff, 0));
        print(store().updateOrStart(title, old -> old.plus(pinned)), output);
        // A file that is too damaged to show its title may have been the one that was meant.
        nameDamaged(store().list());
    }

    private void nameDamaged(InvestigationStore.Listing listing) {
        listing.problems().forEach(problem -> terminal.err().println(Figures.printable(problem.problem())));
    }

    @Command(name = "edit", description = "Rename an investigation, write its conclusion, or move or remove a pin.")
    void edit(
            @Parameters(paramLabel = "TITLE", description = TITLE_HELP) String title,
            @Option(names = "--title", paramLabel = "TEXT", description = "A new title.") @Nullable String renamed,
            @Option(names = "--conclusion", paramLabel = "TEXT", description = "What you conclude.") @Nullable
                    String conclusion,
            @Option(
                            names = "--move",
                            paramLabel = "PIN",
                            arity = "2",
                            description = "Move a pin, by its number, to another place.")
                    int @Nullable [] move,
            @Option(names = "--remove", paramLabel = "PIN", description = "Remove a pin, by its number.") @Nullable
                    Integer removed,
            @Mixin OutputOptions output) {
        if (move != null && (removed != null || move.length > 2)) {
            throw new UserException("Move or remove one pin at a time, as the numbers change.", "");
        }
        InvestigationStore.Saved saved = store().require(title);
        print(
                store().update(saved.file(), saved.investigation(), old -> {
                    Investigation next = old.withTitle(Objects.requireNonNullElse(renamed, old.title()))
                            .withConclusion(Objects.requireNonNullElse(conclusion, old.conclusion()));
                    return move != null
                            ? next.moving(position(old, move[0]), position(old, move[1]))
                            : removed != null ? next.without(position(old, removed)) : next;
                }),
                output);
    }

    @Command(name = "delete", description = "Move an investigation to the folder of deleted ones.")
    void delete(@Parameters(paramLabel = "TITLE", description = TITLE_HELP) String title) {
        terminal.out()
                .println("Moved it to " + store().delete(store().require(title).file()));
    }

    private static int position(Investigation investigation, int number) {
        if (number < 1 || number > investigation.exhibits().size()) {
            throw new UserException(
                    "There is no pin " + number + ": the investigation has "
                            + investigation.exhibits().size() + ".",
                    "");
        }
        return number - 1;
    }

    private void print(Investigation investigation, OutputOptions output) {
        output.format()
                .print(
                        new Document(
                                out -> out.println(new String(StoredJson.write(investigation), UTF_8)),
                                page -> {
                                    page.say(investigation.title());
                                    page.grid(Exhibits.grid(investigation));
                                    if (!investigation.conclusion().isBlank()) {
                                        page.say("Conclusion: " + investigation.conclusion());
                                    }
                                },
                                data -> data.grid(Exhibits.grid(investigation))),
                        terminal);
    }
}
