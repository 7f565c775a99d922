package io.driftscope.ui.catalog;

import io.driftscope.catalog.TableSource;
import io.driftscope.catalog.TableWalk;
import io.driftscope.store.Catalogs;
import io.driftscope.store.UiState;
import io.driftscope.table.DottedName;
import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.SearchList;
import io.driftscope.ui.kit.Showing;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;

/** The names of all tables, for searching. Each source is listed on its own, so one that hangs holds up no other. */
public final class TableIndex {
    private static final int MAX_TABLES_PER_SOURCE = 50_000;
    private static final int MAX_OFFERED = 200;

    private final Catalogs catalogs;
    private final Context context;
    private final LatestTask<List<TableSource>> sources;
    private final List<LatestTask<List<String>>> listings = new ArrayList<>();
    private final IntegerProperty revision = new SimpleIntegerProperty();

    public TableIndex(Catalogs catalogs, Context context) {
        this.catalogs = catalogs;
        this.context = context;
        this.sources = context.tasks().latestTask();
        sources.phase().subscribe(this::changed);
    }

    public void load() {
        clear();
        UiState state = context.uiState().now();
        sources.start("Listing tables", (progress, soFar) -> catalogs.sources(state), all -> all.forEach(this::list));
    }

    private void list(TableSource source) {
        LatestTask<List<String>> listing = context.tasks().latestTask();
        listings.add(listing);
        listing.phase().subscribe(this::changed);
        listing.start(
                "Listing " + source.name(),
                (progress, soFar) ->
                        TableWalk.below(source, List.of(), MAX_TABLES_PER_SOURCE, progress).tables().stream()
                                .map(names -> DottedName.format(DottedName.in(source.name(), names)))
                                .toList());
    }

    public void clear() {
        sources.clear();
        listings.forEach(LatestTask::clear);
        listings.clear();
    }

    private void changed() {
        revision.set(revision.get() + 1);
    }

    /** Changes whenever more is known. */
    public ObservableValue<Number> revision() {
        return revision;
    }

    public boolean isLoading() {
        return sources.is(LatestTask.Phase.RUNNING)
                || listings.stream().anyMatch(listing -> listing.is(LatestTask.Phase.RUNNING));
    }

    /** Full names, after the recent tables that no listed folder holds. */
    public Stream<String> tables() {
        UiState state = context.uiState().now();
        return Stream.concat(
                        state.tables().stream()
                                .map(UiState.Visit::table)
                                .filter(table -> state.warehouses().stream().noneMatch(table::startsWith)),
                        listings.stream().flatMap(listing -> listing.result().orElse(List.of()).stream()))
                .distinct();
    }

    /** A list of the tables that match what is typed. Enter takes the text itself where none does. */
    public SearchList<String> search(String id, Consumer<String> onChosen) {
        SearchList<String> list =
                new SearchList<>("Search the tables, or type a folder or a URI", Controls::label, onChosen);
        list.field().setId(id);
        list.whenEmpty("Type the table's name and press Enter.");
        list.field().setOnAction(event -> onChosen.accept(list.field().getText()));
        Stream.of(revision.when(Showing.of(list)), list.field().textProperty())
                .forEach(source -> source.subscribe(any -> list.offer(
                        tables().filter(matcher(list.field().getText()))
                                .limit(MAX_OFFERED)
                                .toList(),
                        true)));
        return list;
    }

    public List<UserException> problems() {
        return Stream.<LatestTask<?>>concat(Stream.of(sources), listings.stream())
                .flatMap(latestTask -> latestTask.failure().getValue().stream())
                .toList();
    }

    /** Whether a text has every typed word, in any letter case. */
    public static Predicate<String> matcher(String typed) {
        List<String> words = List.of(typed.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
        return text -> words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }
}
