package io.driftscope.cli.setup;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.EngineTypeNames;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.engine.Engine;
import io.driftscope.engine.EngineProfile;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Json;
import io.driftscope.services.Services;
import io.driftscope.settings.CatalogSettings;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.EngineSetup;
import io.driftscope.settings.Settings;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that keep the list of engines. */
@Command(
        name = "engine",
        description = "Add, list, test and remove the engines that verify results, and that run large questions.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "%nExamples:",
            "  driftscope engine add prod-trino --url https://trino.example.com \\",
            "      --property user=me --property 'password=$${TRINO_PASSWORD}' --canonical",
            "  driftscope engine add spark --url sc://spark.example.com:15002",
            "  driftscope engine add athena --type athena --property region=eu-west-1"
        })
public final class EngineCommand {
    private final Services services;
    private final Terminal terminal;

    public EngineCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }

    @Command(name = "add", description = "Add an engine, or replace the one of that name, and try it.")
    void add(
            @Parameters(paramLabel = "NAME", description = "What --engine will call it.") String name,
            @Option(
                            names = "--type",
                            paramLabel = "TYPE",
                            completionCandidates = EngineTypeNames.class,
                            description = "One of ${COMPLETION-CANDIDATES}. Default: what the URL implies.")
                    @Nullable
                    Dialect type,
            @Option(
                            names = "--url",
                            paramLabel = "URL",
                            description = "sc://host:15002, https://host:8443, or a JDBC URL.")
                    @Nullable
                    String url,
            @Option(
                            names = "--property",
                            paramLabel = "KEY=VALUE",
                            description =
                                    "user, password, token, catalog, driver, region, workgroup, or any of the driver's."
                                            + " A value may be $${ENV_VAR}.")
                    @Nullable
                    List<String> given,
            @Option(
                            names = "--canonical",
                            description = "Make it the canonical engine of tables whose catalog names no other.")
                    boolean canonical) {
        Map<String, String> properties = new LinkedHashMap<>();
        Optional.ofNullable(url).ifPresent(address -> properties.put(EngineProfile.URL, address));
        for (String property : requireNonNullElse(given, List.<String>of())) {
            String[] pair = property.split("=", 2);
            if (pair.length != 2 || pair[0].isBlank()) {
                // It is not repeated, as it may be a secret.
                throw new UserException("A --property has no name or no value.", "Write it as KEY=VALUE.");
            }
            properties.put(pair[0].strip(), pair[1]);
        }
        Dialect dialect = Optional.ofNullable(type)
                .or(() -> EngineProfile.dialectOf(properties.getOrDefault(EngineProfile.URL, "")))
                .or(() -> Dialect.named(name))
                .orElseThrow(() -> new UserException(
                        "Cannot tell what kind of engine " + name + " is.", "Give --type " + Dialect.choices() + "."));
        EngineSetup.Saved saved =
                terminal.withProgress(progress -> new EngineSetup(services.settings(), services.secrets())
                        .save(new EngineProfile(name, dialect, properties), canonical, progress));
        terminal.out()
                .println("Added " + saved.engine().label()
                        + saved.engine()
                                .property(EngineProfile.VERSION)
                                .map(version -> ", version " + version)
                                .orElse("")
                        + ".");
        saved.warnings().forEach(warning -> terminal.err().println(Figures.printable(warning)));
    }

    @Command(name = "list", description = "List the engines.")
    void list(@Mixin OutputOptions output) {
        Settings settings = services.settings().load();
        Collection<EngineProfile> engines = EngineSettings.engines(settings).values();
        Function<EngineProfile, String> address = engine -> engine.property(EngineProfile.URL)
                .or(() -> engine.property(EngineProfile.REGION))
                .orElse("");
        Json.Content fields = json -> Json.writeObjects(json, "engines", engines, engine -> {
            json.writeStringField("name", engine.name());
            json.writeStringField("type", engine.dialect().id());
            json.writeStringField("address", address.apply(engine));
            Json.writeStrings(json, "canonical_for", canonicalFor(settings, engine));
        });
        Grid grid = Grid.ofText(
                List.of("Name", "Type", "Address", "Canonical for"),
                engines.stream()
                        .map(engine -> List.of(
                                engine.name(),
                                engine.dialect().id(),
                                address.apply(engine),
                                String.join(", ", canonicalFor(settings, engine))))
                        .toList());
        output.format()
                .print(
                        Document.of(
                                fields,
                                page -> {
                                    if (grid.rows().isEmpty()) {
                                        page.say("There are no engines yet. Add one with \"driftscope engine add\".");
                                    } else {
                                        page.table(grid);
                                    }
                                },
                                data -> data.grid(grid)),
                        terminal);
    }

    /** The catalogs, and * for the default. */
    private static List<String> canonicalFor(Settings settings, EngineProfile engine) {
        Predicate<String> isIt = name -> EngineSettings.engine(settings, name).equals(engine);
        return Stream.concat(
                        settings.top().get(EngineSettings.CANONICAL_ENGINE).filter(isIt).map(name -> "*").stream(),
                        settings.catalogNames().stream()
                                .filter(catalog -> settings.catalog(catalog)
                                        .get(CatalogSettings.CANONICAL_ENGINE)
                                        .filter(isIt)
                                        .isPresent()))
                .toList();
    }

    @Command(name = "test", description = "Log in to an engine, and show its version.")
    void test(@Parameters(paramLabel = "NAME") String name) {
        try (Engine engine =
                new Engine(EngineSettings.engine(services.settings().load(), name), services.secrets())) {
            Optional<String> version = terminal.withProgress(engine::version);
            terminal.out()
                    .println(Figures.printable(engine.profile().label() + " is reachable"
                            + version.map(number -> ", version " + number).orElse("") + "."));
        }
    }

    @Command(name = "canonical", description = "Choose the engine whose results are authoritative.")
    void canonical(
            @Parameters(
                            paramLabel = "NAME",
                            completionCandidates = EngineTypeNames.class,
                            description =
                                    "An engine, or, where there is no connection, one of ${COMPLETION-CANDIDATES}.")
                    String name,
            @Option(
                            names = "--catalog",
                            paramLabel = "CATALOG",
                            description = "Default: all tables whose catalog names no engine.")
                    @Nullable
                    String catalog) {
        Settings settings = services.settings().load();
        EngineProfile engine = EngineSettings.engine(settings, name);
        if (catalog != null && !settings.catalogNames().contains(catalog)) {
            throw new UserException(
                    "There is no catalog named " + catalog + ".", Spelling.advice(catalog, settings.catalogNames()));
        }
        services.settings()
                .update(now ->
                        EngineSettings.withCanonical(now, Optional.ofNullable(catalog), Optional.of(engine.name())));
        terminal.out()
                .println(
                        engine.label() + " is the canonical engine" + (catalog == null ? "." : " of " + catalog + "."));
    }

    @Command(name = "remove", description = "Remove an engine, and its secrets from the keychain.")
    void remove(@Parameters(paramLabel = "NAME") String name) {
        new EngineSetup(services.settings(), services.secrets()).remove(name);
        terminal.out().println("Removed " + name + ".");
    }
}
