package io.driftscope.explain;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.ChangeSet;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the columns that many of a question's updates changed. */
final class UpdatedColumns {
    /** DuckDB's time to plan a query grows with the square of its aggregates. */
    private static final int MAX_COLUMNS_PER_QUERY = 450;

    private UpdatedColumns() {}

    /** Those that at least this share of the updates changed. */
    static List<String> find(RowAccess access, ExplainContext context, double share) {
        ChangeSet changes = context.changes(access);
        String updates = " FROM (" + access.ask(changes, context.question()).changes(Optional.empty())
                + (changes.isJoined()
                        ? ") SEMI JOIN (SELECT rowid AS _change FROM " + changes.table() + " WHERE " + ChangeSet.LOOKUP
                                + " IS NULL) USING (_change)"
                        : ")")
                + " WHERE " + ChangeKind.UPDATED.test();
        List<RowColumn> columns = changes.compared().stream()
                .filter(column -> !column.isLookedUp())
                .toList();
        List<String> found = new ArrayList<>();
        for (int start = 0; start < columns.size(); start += MAX_COLUMNS_PER_QUERY) {
            List<RowColumn> some = columns.subList(start, Math.min(columns.size(), start + MAX_COLUMNS_PER_QUERY));
            String counts = some.stream()
                    .map(column -> ", count_if(" + column.in(RowColumn.BEFORE) + " IS DISTINCT FROM "
                            + column.in(RowColumn.AFTER) + ")")
                    .collect(joining());
            access.database()
                    .query("SELECT count(*)" + counts + updates, access.progress(), row -> {
                        List<String> names = new ArrayList<>();
                        for (int i = 0; i < some.size(); i++) {
                            if (row.getLong(i + 2) >= Math.max(1, share * row.getLong(1))) {
                                names.add(some.get(i).name());
                            }
                        }
                        return names;
                    })
                    .forEach(found::addAll);
        }
        return found;
    }
}
