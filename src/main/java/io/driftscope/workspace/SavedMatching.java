package io.driftscope.workspace;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.diff.Keys;
import io.driftscope.diff.Matching;
import java.util.List;

/** How a table's rows are compared, unless the user says otherwise. */
public final class SavedMatching {
    private SavedMatching() {}

    /** The saved key or else the identifier fields, and the columns that either side's table ignores. */
    public static Matching of(Settings settings, Comparison comparison) {
        List<OpenTable> tables = List.of(comparison.b().table(), comparison.a().table());
        return new Matching(
                tables.stream()
                        .flatMap(table -> settings.table(table).get(TableSettings.KEY).stream())
                        .findFirst()
                        .orElseGet(() -> Keys.declared(comparison)),
                tables.stream()
                        .flatMap(table -> settings.table(table).get(TableSettings.IGNORE).stream())
                        .flatMap(List::stream)
                        .toList());
    }
}
