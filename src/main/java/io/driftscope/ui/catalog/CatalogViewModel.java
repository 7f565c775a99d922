package io.driftscope.ui.catalog;

import io.driftscope.catalog.CatalogConfig;
import io.driftscope.catalog.DottedName;
import io.driftscope.catalog.TableSource;
import io.driftscope.catalog.TableWalk;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.kit.Lane;
import io.driftscope.workspace.CatalogSettings;
import io.driftscope.workspace.Catalogs;
import io.driftscope.workspace.Destination;
import io.driftscope.workspace.State;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The catalogs, the recent tables, and the search through both. */
public final class CatalogViewModel {
    private static final int RECENT_SHOWN = 6;
    private static final int MAX_SEARCHED = 50_000;

    private final Catalogs catalogs;
    private final Context context;
    private final Consumer<Destination> open;
    private final StringProperty search = new SimpleStringProperty("");
    private final Lane<List<CatalogLine>> index;

    public CatalogViewModel(Catalogs catalogs, Context context, Consumer<Destination> open) {
        this.context = context;
        this.catalogs = catalogs;
        this.open = open;
        this.index = context.tasks().lane();
        search.map(String::isBlank).subscribe(blank -> {
            State state = context.memory().now();
            if (blank) {
                index.clear();
            } else {
                index.start("Listing tables", (progress, soFar) -> allTables(catalogs.sources(state), progress, soFar));
            }
        });
    }

    StringProperty search() {
        return search;
    }

    ObservableValue<List<CatalogLine>> catalogs() {
        return Bindings.createObjectBinding(
                () -> Stream.concat(configs().stream().map(CatalogConfig::name), warehouses().keySet().stream())
                        .map(name -> line(CatalogLine.Kind.CATALOG, List.of(name)))
                        .toList(),
                context.memory().state(),
                context.settings().value());
    }

    private List<CatalogConfig> configs() {
        return CatalogSettings.configs(context.settings().now());
    }

    private Map<String, String> warehouses() {
        return context.memory()
                .now()
                .warehousesByName(configs().stream().map(CatalogConfig::name).toList());
    }

    ObservableValue<List<CatalogLine>> recent() {
        return context.memory()
                .state()
                .map(state -> recent(state).limit(RECENT_SHOWN).toList());
    }

    private static Stream<CatalogLine> recent(State state) {
        return state.tables().stream()
                .map(State.Visit::table)
                .map(table ->
                        new CatalogLine(CatalogLine.Kind.RECENT, table.replaceFirst(".*[/\\\\]", ""), table, table));
    }

    /** The reference of the open table; empty if there is none. */
    ObservableValue<String> openTable() {
        return context.inquiry()
                .subject()
                .map(subject -> subject.map(open -> open.table().fullName()).orElse(""));
    }

    /** The tables whose names have every typed word. */
    ObservableValue<List<CatalogLine>> matches() {
        return Bindings.createObjectBinding(this::findMatches, search, index.value(), index.phase());
    }

    private List<CatalogLine> findMatches() {
        List<String> words =
                List.of(search.get().strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
        Set<String> seen = new HashSet<>();
        List<CatalogLine> found = Stream.concat(
                        index.result().orElse(List.of()).stream(),
                        recent(context.memory().now()))
                .filter(line -> words.stream()
                        .allMatch((line.kind() == CatalogLine.Kind.RECENT ? line.name() : line.detail())
                                .toLowerCase(Locale.ROOT)::contains))
                .filter(line -> seen.add(line.reference()))
                .toList();
        return found.isEmpty()
                ? List.of(CatalogLine.message(index.is(Lane.Phase.RUNNING) ? "Searching…" : "No table matches"))
                : found;
    }

    private static List<CatalogLine> allTables(
            List<TableSource> sources, Progress progress, Consumer<List<CatalogLine>> soFar) {
        List<CatalogLine> tables = new ArrayList<>();
        for (TableSource source : sources) {
            try {
                TableWalk.below(source, List.of(), MAX_SEARCHED, progress)
                        .tables()
                        .forEach(
                                names -> tables.add(line(CatalogLine.Kind.TABLE, DottedName.in(source.name(), names))));
            } catch (UserException unreadable) {
                tables.add(CatalogLine.problem(unreadable));
            }
            soFar.accept(List.copyOf(tables));
        }
        return tables;
    }

    /** Each listing has a lane of its own, so that a slow one holds up no other. */
    void list(CatalogLine parent, Consumer<List<CatalogLine>> onListed) {
        Lane<List<CatalogLine>> lane = context.tasks().lane();
        lane.phase().subscribe(phase -> {
            switch (phase) {
                case DONE ->
                    onListed.accept(lane.result()
                            .filter(lines -> !lines.isEmpty())
                            .orElse(List.of(CatalogLine.message("No tables"))));
                case FAILED ->
                    onListed.accept(List.of(
                            CatalogLine.problem(lane.failure().getValue().orElseThrow())));
                case CANCELLED -> onListed.accept(List.of(CatalogLine.message("Cancelled")));
                case IDLE, RUNNING -> {}
            }
        });
        State state = context.memory().now();
        List<String> names = DottedName.parse(parent.reference());
        lane.start(
                "Listing " + parent.name(),
                (progress, soFar) -> catalogs.sources(state).stream()
                        .filter(source -> source.name().equals(names.get(0)))
                        .limit(1)
                        .flatMap(source -> source.list(names.subList(1, names.size()), progress).stream())
                        .filter(entry ->
                                entry.kind() == TableSource.Kind.TABLE || entry.kind() == TableSource.Kind.NAMESPACE)
                        .sorted(TableWalk.BY_NAME)
                        .map(entry -> line(
                                entry.kind() == TableSource.Kind.TABLE
                                        ? CatalogLine.Kind.TABLE
                                        : CatalogLine.Kind.NAMESPACE,
                                DottedName.child(names, entry.name())))
                        .toList());
    }

    private static CatalogLine line(CatalogLine.Kind kind, List<String> names) {
        return new CatalogLine(kind, names.get(names.size() - 1), DottedName.format(names), DottedName.format(names));
    }

    boolean leadsTo(CatalogLine line, String table) {
        return line.hasChildren() && table.startsWith(line.reference() + ".");
    }

    void open(CatalogLine line) {
        if (line.opens() && !line.reference().equals(openTable().getValue())) {
            open.accept(Destination.of(line.reference()));
        }
    }

    /** Takes a pasted path or name for what it is. */
    void openTyped() {
        String typed = search.get().strip();
        search.set("");
        open.accept(Destination.of(typed));
    }

    void chooseFolder() {
        context.desktop()
                .chooseFolder("Open a table or a warehouse")
                .ifPresent(folder -> open.accept(Destination.of(folder.toString())));
    }

    void chooseMetadataFile() {
        context.desktop()
                .chooseFile("Open a metadata file")
                .ifPresent(file -> open.accept(Destination.of(file.toString())));
    }

    void forget(CatalogLine line) {
        context.memory()
                .change(state -> line.kind() == CatalogLine.Kind.CATALOG
                        ? state.withoutWarehouse(warehouses().getOrDefault(line.name(), ""))
                        : state.withoutTable(line.reference()));
    }
}
