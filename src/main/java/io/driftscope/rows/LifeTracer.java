package io.driftscope.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.Matching;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.changes.RowLayout;
import io.driftscope.compute.changes.RowPath;
import io.driftscope.duckdb.Sql;
import io.driftscope.scan.Relation;
import io.driftscope.scan.Slice;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Run;
import io.driftscope.timeline.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows one key through the runs that led to a version. Each slice that may hold it is read once. */
public final class LifeTracer {
    private static final int MAX_COPIES = 10_000;

    private final RowAccess access;
    private final Version head;
    private final List<Run> runs;
    private final RowLayout layout;
    private final List<RowPath> key;
    private final List<@Nullable String> values;
    private final Set<Integer> ignored;
    private final Map<Slice.Id, List<List<@Nullable String>>> rowsBySlice = new HashMap<>();

    /** A value for each of the key's columns, as text. */
    public LifeTracer(RowAccess access, Version head, Matching matching, List<@Nullable String> values) {
        this.access = access;
        this.head = head;
        this.runs = new ArrayList<>(new Timeline(head.table()).history(head));
        Collections.reverse(runs);
        this.layout = access.layout(
                new Comparison(head, head), runs.stream().map(Run::end).toList());
        this.key =
                matching.key().stream().map(name -> layout.path(name, "a key")).toList();
        this.values = values;
        this.ignored = matching.ignored().stream()
                .flatMap(name -> layout.find(name).stream())
                .map(path -> path.column().position())
                .collect(toSet());
        if (key.isEmpty() || key.size() != values.size()) {
            throw new UserException(
                    key.isEmpty()
                            ? "A row cannot be followed without a key."
                            : "The key has " + Plural.of(key.size(), "column") + ", so it needs as many values.",
                    key.isEmpty()
                            ? "Name the key columns."
                            : "Its columns are: " + String.join(", ", matching.key()) + ".");
        }
    }

    /** Values as people type them, where {@code \N} stands for NULL. */
    public static List<@Nullable String> typed(List<String> texts) {
        List<@Nullable String> values = new ArrayList<>(texts);
        values.replaceAll(text -> "\\N".equals(text) ? null : text);
        return values;
    }

    public RowLife trace() {
        String condition =
                IntStream.range(0, key.size()).mapToObj(this::condition).collect(joining(" AND "));
        Deque<RowLife.Step> steps = new ArrayDeque<>();
        List<List<@Nullable String>> before = List.of();
        for (int index = 0; index < runs.size(); index++) {
            access.progress()
                    .report("Following the row through " + Plural.of(runs.size(), "run"), (double) index / runs.size());
            List<List<@Nullable String>> after = rowsAt(runs.get(index).end(), condition);
            List<RowChange> changes = changes(before, after);
            if (!changes.isEmpty()) {
                steps.addFirst(new RowLife.Step(runs.get(index), changes));
            }
            before = after;
        }
        return new RowLife(
                layout.columns(),
                key.stream().map(RowPath::name).toList(),
                values,
                List.copyOf(steps),
                access.facts(new Comparison(head, head)),
                access.cost());
    }

    private String condition(int position) {
        RowPath path = key.get(position);
        String text = values.get(position);
        if (text == null) {
            return path.in(RowColumn.ROW) + " IS NULL";
        }
        String value = Sql.cast(Sql.string(text), path.type().name());
        // A cast would round 1.5 to the key 2.
        String exact = path.type().isExactNumber()
                ? " AND TRY_" + value + " = TRY_" + Sql.cast(Sql.string(text), "DOUBLE")
                : "";
        if (access.database().number("SELECT count(*) WHERE TRY_" + value + " IS NOT NULL" + exact, access.progress())
                == 0) {
            throw new UserException(
                    "\"" + text + "\" is not a valid value of " + path.name() + ", which is of type "
                            + path.type().name() + ".",
                    "");
        }
        return path.in(RowColumn.ROW) + " = " + value;
    }

    private List<List<@Nullable String>> rowsAt(Version version, String condition) {
        RowPath first = key.get(0);
        String value = values.get(0);
        List<Slice> slices = (value == null || !first.fields().isEmpty())
                ? access.slices(version)
                : access.slicesWithin(version, first.column().bound().b(), value, value);
        List<Slice> unread = slices.stream()
                .filter(slice -> !rowsBySlice.containsKey(slice.id()))
                .toList();
        if (!unread.isEmpty()) {
            read(version, unread, condition);
        }
        return slices.stream()
                .flatMap(slice -> requireNonNull(rowsBySlice.get(slice.id())).stream())
                .toList();
    }

    private void read(Version version, List<Slice> slices, String condition) {
        List<RowColumn> columns = layout.columns();
        String sql = "SELECT " + Relation.SLICE
                + columns.stream()
                        .map(column -> ", " + Texts.of(column.in(RowColumn.ROW)))
                        .collect(joining()) + " FROM (" + access.rows(layout, version, slices, columns) + ") WHERE "
                + condition + " LIMIT " + (MAX_COPIES + 1);
        var found = access.database()
                .query(sql, access.progress(), row -> Map.entry(row.getInt(1), Texts.read(row, 2, columns.size())));
        access.release();
        if (found.size() > MAX_COPIES) {
            throw new UserException(
                    "More than " + Plural.of(MAX_COPIES, "row") + " have this key.",
                    "Add columns to the key until it identifies one row.");
        }
        slices.forEach(slice -> rowsBySlice.put(slice.id(), new ArrayList<>()));
        found.forEach(row ->
                requireNonNull(rowsBySlice.get(slices.get(row.getKey()).id())).add(row.getValue()));
    }

    private List<RowChange> changes(List<List<@Nullable String>> before, List<List<@Nullable String>> after) {
        List<List<@Nullable String>> removed = surplus(before, after);
        List<List<@Nullable String>> added = surplus(after, before);
        return IntStream.range(0, Math.max(removed.size(), added.size()))
                .mapToObj(copy -> {
                    if (copy >= removed.size()) {
                        return new RowChange(ChangeKind.INSERTED, List.of(), added.get(copy), Set.of());
                    }
                    if (copy >= added.size()) {
                        return new RowChange(ChangeKind.DELETED, removed.get(copy), List.of(), Set.of());
                    }
                    Set<Integer> changed = compared()
                            .filter(i -> !Objects.equals(
                                    removed.get(copy).get(i), added.get(copy).get(i)))
                            .boxed()
                            .collect(toSet());
                    return new RowChange(ChangeKind.UPDATED, removed.get(copy), added.get(copy), changed);
                })
                .toList();
    }

    private List<List<@Nullable String>> surplus(
            List<List<@Nullable String>> rows, List<List<@Nullable String>> others) {
        Map<List<Optional<String>>, Integer> available = new HashMap<>();
        others.forEach(row -> available.merge(identity(row), 1, Integer::sum));
        return rows.stream()
                .sorted(Comparator.comparing(Object::toString))
                .filter(row -> available.merge(identity(row), -1, Integer::sum) < 0)
                .toList();
    }

    private List<Optional<String>> identity(List<@Nullable String> row) {
        return compared().mapToObj(index -> Optional.ofNullable(row.get(index))).toList();
    }

    private IntStream compared() {
        return IntStream.range(0, layout.columns().size()).filter(index -> !ignored.contains(index));
    }
}
