package io.driftscope.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.AskedChanges;
import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.ChangeSet;
import io.driftscope.compute.changes.KeyCopies;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.task.Progress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The row changes of one question. They stay in DuckDB, and come out counted or a page at a time. */
public final class ChangedRows {
    private static final int COLUMNS_PER_QUERY = 100;

    private final TableSession session;
    private final RowQuestion question;

    public ChangedRows(TableSession session, RowQuestion question) {
        this.session = session;
        this.question = question;
    }

    public ChangeSummary summarise(Progress progress) {
        return turn(progress, (access, changes) -> {
            List<RowColumn> columns = changes.layout().columns();
            Set<RowColumn> compared = Set.copyOf(changes.compared());
            List<String> tests = Stream.concat(
                            Stream.of(ChangeKind.values()).map(ChangeKind::test),
                            columns.stream().map(column -> compared.contains(column) ? changed(column) : "false"))
                    .toList();
            String sql = tests.stream()
                    .map(test -> "coalesce(count_if(" + test + "), 0)")
                    .collect(joining(", ", "SELECT ", " FROM (" + question.select(access, changes) + ")"));
            List<Long> counts =
                    access.database().query(sql, progress, row -> Texts.read(row, 1, tests.size())).get(0).stream()
                            .map(count -> Long.valueOf(requireNonNull(count)))
                            .toList();
            return new ChangeSummary(
                    question,
                    columns,
                    changes.keyPaths(),
                    columns.stream()
                            .filter(column -> !compared.contains(column))
                            .map(RowColumn::name)
                            .toList(),
                    Stream.of(ChangeKind.values())
                            .collect(toMap(
                                    kind -> kind,
                                    kind -> counts.get(
                                            List.of(ChangeKind.values()).indexOf(kind)))),
                    counts.subList(ChangeKind.values().length, counts.size()),
                    access.facts(question.comparison()),
                    access.cost());
        });
    }

    /** How many of the changed keys repeat on a side. This may read the key columns of files that did not change. */
    public long repeatedKeys(Progress progress) {
        return turn(
                progress,
                (access, changes) -> changes.keyPaths().isEmpty() ? 0L : new KeyCopies(access, changes).repeated());
    }

    /** The commonest first. */
    public List<Transition> transitions(RowColumn column, int limit, Progress progress) {
        return turn(
                progress,
                (access, changes) -> access.database()
                        .query(
                                "SELECT " + Texts.of(column.in(RowColumn.BEFORE)) + ", "
                                        + Texts.of(column.in(RowColumn.AFTER)) + ", count(*) FROM ("
                                        + question.select(access, changes) + ") WHERE " + changed(column)
                                        + " GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT " + limit,
                                progress,
                                row -> new Transition(row.getString(1), row.getString(2), row.getLong(3))));
    }

    public long count(RowView view, Progress progress) {
        return turn(
                progress,
                (access, changes) ->
                        access.database().number("SELECT count(*) FROM " + index(access, changes, view), progress));
    }

    public List<RowChange> page(RowView view, long offset, int size, Progress progress) {
        return turn(progress, (access, changes) -> {
            List<Long> ids = access.database()
                    .query(
                            "SELECT " + AskedChanges.CHANGE + " FROM " + index(access, changes, view)
                                    + " WHERE rowid >= " + offset + " AND rowid < " + (offset + size)
                                    + " ORDER BY rowid",
                            progress,
                            row -> row.getLong(1));
            Map<Long, RowChange> rows = ids.isEmpty() ? Map.of() : fetch(access, changes, ids);
            return ids.stream().map(id -> requireNonNull(rows.get(id))).toList();
        });
    }

    /** The place in the view of the nearest update after a place, or before it. */
    public OptionalLong nextUpdate(RowView view, long from, boolean forward, Progress progress) {
        return turn(
                progress,
                (access, changes) -> access
                        .database()
                        .query(
                                "SELECT rowid FROM " + index(access, changes, view) + " WHERE "
                                        + ChangeKind.UPDATED.test() + " AND rowid " + (forward ? "> " : "< ") + from
                                        + " ORDER BY rowid " + (forward ? "" : "DESC ") + "LIMIT 1",
                                progress,
                                row -> row.getLong(1))
                        .stream()
                        .mapToLong(Long::longValue)
                        .findFirst());
    }

    /** The view's changes in its order, so that any page is found without sorting again. */
    private String index(RowAccess access, ChangeSet changes, RowView view) {
        List<RowColumn> columns = changes.layout().columns();
        return changes.derive(
                List.of(question, view),
                () -> "SELECT " + AskedChanges.CHANGE + ", " + ChangeSet.KIND + " FROM ("
                        + question.select(access, changes) + ") WHERE " + view.condition(columns, question.tolerance())
                        + " ORDER BY " + view.order(columns),
                access.progress());
    }

    /** A hundred columns at a time, because DuckDB's time to plan a query grows faster than its width. */
    private Map<Long, RowChange> fetch(RowAccess access, ChangeSet changes, List<Long> ids) {
        List<RowColumn> columns = changes.layout().columns();
        Set<RowColumn> compared = Set.copyOf(changes.compared());
        String from = " FROM " + changes.table() + " WHERE rowid BETWEEN " + Collections.min(ids) + " AND "
                + Collections.max(ids) + " AND rowid IN "
                + ids.stream().map(String::valueOf).collect(joining(", ", "(", ")"));
        Map<Long, RowChange> rows = new HashMap<>();
        for (int start = 0; start < columns.size(); start += COLUMNS_PER_QUERY) {
            List<RowColumn> some = columns.subList(start, Math.min(columns.size(), start + COLUMNS_PER_QUERY));
            String items = Stream.of(
                            some.stream().map(column -> Texts.of(column.in(RowColumn.BEFORE))),
                            some.stream().map(column -> Texts.of(column.in(RowColumn.AFTER))),
                            some.stream().map(column -> compared.contains(column) ? changed(column) : "false"))
                    .flatMap(Function.identity())
                    .collect(joining(", "));
            access.database()
                    .query(
                            "SELECT rowid, " + ChangeSet.KIND + ", " + items + from,
                            access.progress(),
                            row -> Map.entry(row.getLong(1), read(row, some)))
                    .forEach(part -> rows.merge(part.getKey(), part.getValue(), ChangedRows::joined));
        }
        return rows;
    }

    private static RowChange read(ResultSet row, List<RowColumn> columns) throws SQLException {
        int width = columns.size();
        ChangeKind kind = ChangeKind.valueOf(row.getString(2));
        Set<Integer> changed = new HashSet<>();
        for (int index = 0; index < width; index++) {
            if (row.getBoolean(3 + (2 * width) + index)) {
                changed.add(columns.get(index).position());
            }
        }
        return new RowChange(
                kind,
                Texts.read(row, 3, kind == ChangeKind.INSERTED ? 0 : width),
                Texts.read(row, 3 + width, kind == ChangeKind.DELETED ? 0 : width),
                changed);
    }

    private static RowChange joined(RowChange left, RowChange right) {
        return new RowChange(
                left.kind(),
                Stream.concat(left.before().stream(), right.before().stream()).toList(),
                Stream.concat(left.after().stream(), right.after().stream()).toList(),
                Stream.concat(left.changed().stream(), right.changed().stream()).collect(Collectors.toSet()));
    }

    private String changed(RowColumn column) {
        return "(" + ChangeKind.UPDATED.test() + " AND " + question.tolerance().differs(column) + ")";
    }

    private <T> T turn(Progress progress, BiFunction<RowAccess, ChangeSet, T> work) {
        return session.withRows(
                question.question().zone(),
                progress,
                access -> work.apply(
                        access, access.changes(question.comparison(), question.matching(), question.reading())));
    }
}
