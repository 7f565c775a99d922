package io.driftscope.rows;

import io.driftscope.compute.changes.AskedChanges;
import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.duckdb.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the changes are narrowed and sorted on screen.
 *
 * @param kinds empty for all
 * @param changed keeps the updates of this column, by position
 * @param transition and among those, the ones from one value to another
 * @param search text that any value must contain, in any case
 */
public record RowView(
        Set<ChangeKind> kinds,
        OptionalInt changed,
        Optional<Transition> transition,
        String search,
        Optional<Sort> sort) {
    public static final RowView ALL =
            new RowView(Set.of(), OptionalInt.empty(), Optional.empty(), "", Optional.empty());

    /** A change that lacks the side is sorted by its other side. */
    public record Sort(int column, boolean byAfter, boolean descending) {}

    public RowView withKinds(Set<ChangeKind> other) {
        return new RowView(Set.copyOf(other), OptionalInt.empty(), Optional.empty(), search, sort);
    }

    public RowView withChanged(OptionalInt column, Optional<Transition> only) {
        return new RowView(Set.of(), column, only, search, sort);
    }

    public RowView withSearch(String text) {
        return new RowView(kinds, changed, transition, text, sort);
    }

    public RowView withSort(Optional<Sort> order) {
        return new RowView(kinds, changed, transition, search, order);
    }

    String condition(List<RowColumn> columns, Tolerance tolerance) {
        List<String> tests = new ArrayList<>(List.of(
                kinds.isEmpty()
                        ? "true"
                        : Sql.any(kinds.stream().sorted().map(ChangeKind::test).toList())));
        changed.ifPresent(position -> {
            RowColumn column = columns.get(position);
            tests.add(ChangeKind.UPDATED.test() + " AND " + tolerance.differs(column));
            transition.ifPresent(only -> tests.add(is(column.in(RowColumn.BEFORE), only.before()) + " AND "
                    + is(column.in(RowColumn.AFTER), only.after())));
        });
        if (!search.isBlank()) {
            tests.add(Sql.any(columns.stream()
                    .flatMap(column -> Stream.of(column.in(RowColumn.BEFORE), column.in(RowColumn.AFTER)))
                    .map(value -> "contains(lower(" + Sql.cast(value, "VARCHAR") + "), lower("
                            + Sql.string(search.strip()) + "))")
                    .toList()));
        }
        return String.join(" AND ", tests);
    }

    private static String is(String value, @Nullable String text) {
        return text == null ? value + " IS NULL" : Sql.cast(value, "VARCHAR") + " = " + Sql.string(text);
    }

    String order(List<RowColumn> columns) {
        return sort.map(by -> {
                            RowColumn column = columns.get(by.column());
                            return "CASE WHEN "
                                    + (by.byAfter() ? "NOT " + ChangeKind.DELETED.test() : ChangeKind.INSERTED.test())
                                    + " THEN " + column.in(RowColumn.AFTER) + " ELSE " + column.in(RowColumn.BEFORE)
                                    + " END" + (by.descending() ? " DESC, " : ", ");
                        })
                        .orElse("")
                + AskedChanges.CHANGE;
    }
}
