package io.driftscope.cli.setup;

import io.driftscope.catalog.TableLocator;
import io.driftscope.catalog.TableSource;
import io.driftscope.catalog.TableWalk;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Json;
import io.driftscope.services.Services;
import io.driftscope.table.DottedName;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "tables",
        description = "List the tables of every catalog, or of one catalog, namespace or folder.",
        footer = {
            "%nExamples:",
            "  driftscope tables",
            "  driftscope tables prod.analytics",
            "  driftscope tables s3://bucket/warehouse --format csv"
        })
public final class TablesCommand implements Runnable {
    private record Listed(String reference, TableSource.Kind kind) {}

    private final Services services;
    private final Terminal terminal;

    @Parameters(paramLabel = "PLACE", arity = "0..1", description = "A catalog, catalog.namespace, a folder or a URI.")
    private @Nullable String place;

    @Mixin
    private OutputOptions output;

    public TablesCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    /** What could be listed is printed, even if something else could not. */
    @Override
    public void run() {
        List<UserException> problems = new ArrayList<>();
        List<Listed> tables = new ArrayList<>(terminal.withProgress(
                progress -> place == null ? everywhere(problems, progress) : in(place, problems, progress)));
        tables.sort(Comparator.comparing(Listed::reference, String.CASE_INSENSITIVE_ORDER));
        if (!tables.isEmpty() || problems.isEmpty()) {
            print(tables);
            terminal.out().flush();
        }
        if (!problems.isEmpty()) {
            problems.stream().skip(1).forEach(problem -> terminal.err().println(Figures.printable(problem.problem())));
            throw problems.get(0);
        }
    }

    private List<Listed> everywhere(List<UserException> problems, Progress progress) {
        List<TableSource> sources = services.tables().sources();
        if (sources.isEmpty()) {
            throw new UserException(
                    "There are no catalogs yet.",
                    "Add one with \"driftscope catalog add\", or name a folder of tables.");
        }
        List<Listed> tables = new ArrayList<>();
        for (TableSource source : sources) {
            try {
                tables.addAll(walk(new TableLocator.Place(source, List.of()), false, problems, progress));
            } catch (UserException unreachable) {
                problems.add(unreachable);
            }
        }
        return tables;
    }

    private List<Listed> in(String reference, List<UserException> problems, Progress progress) {
        TableLocator tables = services.tables();
        return tables.asNamespace(reference, progress)
                .map(found -> walk(found, tables.asFolder(reference, progress).isPresent(), problems, progress))
                .orElseGet(() ->
                        List.of(new Listed(tables.open(reference, progress).fullName(), TableSource.Kind.TABLE)));
    }

    /** A folder that is no catalog has no name to open its tables by, so they are given by location. */
    private static List<Listed> walk(
            TableLocator.Place place, boolean byLocation, List<UserException> problems, Progress progress) {
        TableSource source = place.source();
        TableWalk.Result result = TableWalk.below(source, place.names(), Integer.MAX_VALUE, progress);
        problems.addAll(result.problems());
        return result.found().stream()
                .map(found -> new Listed(
                        (byLocation ? source.folderOf(found.names()) : Optional.<String>empty())
                                .orElseGet(() -> DottedName.format(DottedName.in(source.name(), found.names()))),
                        found.kind()))
                .toList();
    }

    private void print(List<Listed> tables) {
        Json.Content fields = json -> Json.writeObjects(json, "tables", tables, table -> {
            json.writeStringField("name", table.reference());
            json.writeStringField("kind", id(table.kind()));
        });
        Grid grid = Grid.ofText(
                List.of("name", "kind"),
                tables.stream()
                        .map(table -> List.of(table.reference(), id(table.kind())))
                        .toList());
        output.format().print(Document.of(fields, page -> page.table(grid), data -> data.grid(grid)), terminal);
    }

    private static String id(TableSource.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
