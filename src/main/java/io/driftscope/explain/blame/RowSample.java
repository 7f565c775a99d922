package io.driftscope.explain.blame;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.Values;
import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.changes.ChangeSet;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.changes.RowPath;
import io.driftscope.compute.metric.Dimension;
import io.driftscope.duckdb.Sql;
import io.driftscope.explain.ExplainContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some of a contribution's changed rows, as SQL that finds them in any snapshot.
 *
 * @param keys a condition on the key
 * @param arrived counts those that are as B has them
 * @param departed counts those that are as A had them, and B does not
 */
public record RowSample(int changes, String keys, Optional<String> arrived, Optional<String> departed) {
    /** Enough to tell which commit did most, and few enough for Iceberg's planner to prune files by. */
    private static final int KEYS = 40;

    /** The selection is SQL for the {@code _change} of the contribution's rows. */
    public static Optional<RowSample> take(RowAccess access, ExplainContext context, Cause cause, String selection) {
        ChangeSet changes = context.changes(access);
        List<RowPath> key = changes.keyPaths();
        List<String> names =
                IntStream.range(0, key.size()).mapToObj(ChangeSet::key).toList();
        List<RowPath> telling = Stream.concat(
                        key.stream(),
                        access.columnsUsedBy(context.comparison(), context.question()).stream()
                                .map(name -> changes.layout().path(name, "a column")))
                .distinct()
                .toList();
        List<String> items = new ArrayList<>(List.of(
                fingerprint(telling, path -> path.in(RowColumn.BEFORE)),
                fingerprint(telling, path -> path.in(RowColumn.AFTER))));
        items.addAll(names);
        String rows = "FROM (SELECT * FROM " + changes.table() + " WHERE rowid IN (SELECT _change FROM (" + selection
                + ") ORDER BY hash(_change) LIMIT " + KEYS + "))";
        List<List<@Nullable String>> sample = Values.querySql(access.database(), items, rows, access.progress());
        if (sample.isEmpty()) {
            return Optional.empty();
        }
        String keys = anyOf(
                key.stream()
                        .map(path -> new Dimension("", "", context.sqlOf(path.name()), path.type()))
                        .toList(),
                sample.stream().map(row -> row.subList(2, row.size())).toList());
        if (!cause.isUpdate()) {
            Optional<String> count = Optional.of("count(*) FILTER (WHERE " + keys + ")");
            return Optional.of(
                    cause.isInsert()
                            ? new RowSample(sample.size(), keys, count, Optional.empty())
                            : new RowSample(sample.size(), keys, Optional.empty(), count));
        }
        IntFunction<Optional<String>> count = side -> Optional.of(sample.stream()
                .map(row -> row.get(side))
                .collect(joining(
                        ", ",
                        "count(*) FILTER (WHERE " + fingerprint(telling, path -> context.sqlOf(path.name())) + " IN (",
                        "))")));
        return Optional.of(new RowSample(sample.size(), keys, count.apply(1), count.apply(0)));
    }

    /** A list of values is several times quicker to test than as many comparisons. */
    private static String anyOf(List<Dimension> key, List<List<@Nullable String>> values) {
        List<String> firsts =
                values.stream().flatMap(row -> Stream.ofNullable(row.get(0))).toList();
        if (key.size() == 1 && firsts.size() == values.size()) {
            return "(" + key.get(0).conditionOnAny(firsts) + ")";
        }
        return values.stream()
                .map(row -> IntStream.range(0, key.size())
                        .mapToObj(i -> key.get(i).condition(row.get(i)))
                        .collect(joining(" AND ")))
                .distinct()
                .collect(joining(" OR ", "(", ")"));
    }

    /** By way of text, so that widening a column changes no row. */
    private static String fingerprint(List<RowPath> columns, Function<RowPath, String> sql) {
        return columns.stream()
                .map(path -> Sql.cast(sql.apply(path), "VARCHAR"))
                .collect(joining(", ", "hash(", ")"));
    }
}
