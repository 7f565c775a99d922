package io.driftscope.cli.setup;

import io.driftscope.catalog.CatalogConfig;
import io.driftscope.catalog.ConnectionCheck.Outcome;
import io.driftscope.catalog.ConnectionCheck.Status;
import io.driftscope.catalog.Preset;
import io.driftscope.catalog.PropertyLines;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Grid.Cell;
import io.driftscope.report.Grid.Column;
import io.driftscope.report.Json;
import io.driftscope.services.Services;
import io.driftscope.settings.CatalogSettings;
import io.driftscope.settings.importer.CatalogImport;
import io.driftscope.settings.importer.ImportedCatalog;
import io.driftscope.store.Catalogs;
import io.driftscope.table.DottedName;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "catalog",
        description = "Add, list, test, import and remove catalogs.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "%nExamples:",
            "  driftscope catalog add prod --preset polaris --property warehouse=prod \\",
            "      --property uri=https://host/api/catalog \\",
            "      --property 'credential=$${POLARIS_CREDENTIAL}'",
            "  driftscope catalog import ~/.pyiceberg.yaml",
            "  driftscope catalog test prod"
        })
public final class CatalogCommand {
    private final Services services;
    private final Catalogs catalogs;
    private final Terminal terminal;

    public CatalogCommand(Services services, Terminal terminal) {
        this.services = services;
        this.catalogs = services.catalogs();
        this.terminal = terminal;
    }

    @Command(
            name = "add",
            description = "Save a catalog in the settings file. Its secrets go to the system's keychain.")
    void add(
            @Parameters(paramLabel = "NAME", description = "Starts each table's name, as in NAME.analytics.orders.")
                    String name,
            @Option(
                            names = "--property",
                            paramLabel = "KEY=VALUE",
                            description =
                                    "A property of Iceberg's Java client; repeat for more. A value may be $${ENV_VAR}, or $${secret} to be asked for it at first use.")
                    @Nullable
                    List<String> pairs,
            @Option(
                            names = "--preset",
                            paramLabel = "SERVICE",
                            description =
                                    "Fill in what a service always needs: rest, polaris, lakekeeper, unity, glue-rest, s3-tables, nessie, glue, jdbc, hive or warehouse.")
                    @Nullable
                    String preset,
            @Option(names = "--replace", description = "Replace the properties of a catalog of this name.")
                    boolean replace) {
        CatalogSettings.checkName(name);
        Map<String, String> given =
                PropertyLines.parse(Objects.requireNonNullElse(pairs, List.of()), "--property number");
        Map<String, String> complete =
                preset == null ? given : Preset.named(preset).complete(given);
        Map<String, String> properties = CatalogConfig.of(name, complete).anchored(complete);
        if (!replace && isTaken(name, properties)) {
            throw new UserException(
                    "There is a catalog " + name + " already.", "Choose another name, or use --replace.");
        }
        save(name, properties);
        say("Try it with \"driftscope catalog test " + name + "\".");
    }

    /** Adding the same catalog again is no conflict, so that a set-up script can run twice. */
    private boolean isTaken(String name, Map<String, String> properties) {
        return catalogs.has(name) && !catalogs.require(name).properties().equals(properties);
    }

    private void save(String name, Map<String, String> properties) {
        List<String> asked = catalogs.save(name, properties);
        say("Saved the catalog " + name + " in " + services.settings().file() + ".");
        if (!asked.isEmpty()) {
            say(Catalogs.notKept(asked));
        }
    }

    @Command(
            name = "import",
            description =
                    "Add the catalogs of a .pyiceberg.yaml, a spark-defaults.conf or Trino's catalog .properties.")
    void importFrom(
            @Parameters(
                            paramLabel = "FILE",
                            arity = "0..*",
                            description =
                                    "A file, or a folder of them. Default: the files that PyIceberg and Spark would read here.")
                    @Nullable
                    List<Path> given,
            @Option(names = "--only", paramLabel = "NAME", description = "Import this catalog alone; repeat for more.")
                    @Nullable
                    List<String> only,
            @Option(names = "--replace", description = "Replace the properties of catalogs of the same names.")
                    boolean replace) {
        Map<String, String> environment = services.secrets().environment();
        List<Path> files = given == null ? CatalogImport.usualFiles(environment) : given;
        if (files.isEmpty()) {
            throw new UserException(
                    "No .pyiceberg.yaml or spark-defaults.conf is in its usual place.", "Name the file to import.");
        }
        List<ImportedCatalog> found = files.stream()
                .flatMap(file -> CatalogImport.read(file, environment).stream())
                .toList();
        List<String> names = found.stream().map(ImportedCatalog::name).toList();
        List<String> wanted = Objects.requireNonNullElse(only, names);
        for (String name : wanted) {
            if (!names.contains(name)) {
                throw new UserException("There is no catalog " + name + " to import.", Spelling.advice(name, names));
            }
        }
        int saved = 0;
        for (ImportedCatalog catalog :
                found.stream().filter(each -> wanted.contains(each.name())).toList()) {
            Optional<String> obstacle = catalog.obstacle()
                    .or(() -> Optional.of("There is a catalog of that name already; --replace replaces it.")
                            .filter(taken -> !replace && isTaken(catalog.name(), catalog.properties())));
            if (obstacle.isPresent()) {
                say("Skipped " + catalog.name() + ". " + obstacle.get());
            } else {
                save(catalog.name(), catalog.properties());
                catalog.notes().forEach(this::say);
                saved++;
            }
        }
        if (saved == 0) {
            throw new UserException("No catalog was imported.", "");
        }
    }

    @Command(name = "list", description = "List the catalogs of the settings file. This asks no server.")
    void list(@Mixin OutputOptions output) {
        List<CatalogConfig> configs = catalogs.configs();
        Json.Content fields = json -> {
            json.writeStringField("settings_file", services.settings().file().toString());
            Json.writeObjects(json, "catalogs", configs, config -> {
                json.writeStringField("name", config.name());
                json.writeStringField("type", config.type().id());
                json.writeObjectFieldStart("properties");
                for (Map.Entry<String, String> property : config.properties().entrySet()) {
                    json.writeStringField(property.getKey(), property.getValue());
                }
                json.writeEndObject();
            });
        };
        Grid grid = Grid.ofText(
                List.of("name", "type", "address"),
                configs.stream()
                        .map(config -> List.of(config.name(), config.type().id(), config.address()))
                        .toList());
        output.format()
                .print(
                        Document.of(
                                fields,
                                page -> {
                                    if (grid.rows().isEmpty()) {
                                        page.warn(
                                                "There are no catalogs yet. Use \"driftscope catalog add\" or \"driftscope catalog import\".");
                                    } else {
                                        page.table(grid);
                                    }
                                },
                                data -> data.grid(grid)),
                        terminal);
    }

    @Command(
            name = "test",
            description = "Try a catalog step by step: reach it, sign in, list, read metadata, read data.")
    void test(
            @Parameters(paramLabel = "NAME", description = "The catalog.") String name,
            @Option(
                            names = "--table",
                            paramLabel = "NAMESPACE.TABLE",
                            description = "The table to read. Default: the first that can be read.")
                    @Nullable
                    String table,
            @Mixin OutputOptions output) {
        CatalogConfig config = catalogs.require(name);
        List<Outcome> outcomes = terminal.withProgress(progress -> catalogs.test(
                config.name(), config.properties(), table == null ? List.of() : DottedName.parse(table), progress));
        Optional<Outcome> failed = outcomes.stream()
                .filter(outcome -> outcome.status() == Status.FAILED)
                .findFirst();
        Json.Content fields = json -> {
            json.writeBooleanField("passed", failed.isEmpty());
            Json.writeObjects(json, "steps", outcomes, outcome -> {
                json.writeStringField("step", words(outcome.step()).replace(' ', '-'));
                json.writeStringField("status", words(outcome.status()).replace(' ', '-'));
                json.writeStringField("detail", outcome.detail());
                json.writeStringField("advice", outcome.advice());
            });
        };
        Grid grid = new Grid(
                Stream.of("step", "result", "detail").map(Column::text).toList(),
                outcomes.stream()
                        .map(outcome -> List.of(
                                Cell.of(outcome.step().title()),
                                Cell.of(words(outcome.status())),
                                new Cell(outcome.detail(), outcome.status() == Status.FAILED ? "" : outcome.detail())))
                        .toList());
        output.format().print(Document.of(fields, page -> page.table(grid), data -> data.grid(grid)), terminal);
        failed.ifPresent(outcome -> {
            throw new UserException(
                    "The step \"" + words(outcome.step()) + "\" failed. " + outcome.detail(), outcome.advice());
        });
    }

    @Command(
            name = "remove",
            description = "Remove a catalog from the settings file, and its secrets from the keychain.")
    void remove(@Parameters(paramLabel = "NAME", description = "The catalog.") String name) {
        catalogs.remove(name);
        say("Removed the catalog " + name + ".");
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private void say(String message) {
        terminal.err().println(Figures.printable(message));
    }
}
