package io.driftscope.compute;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.metric.GroupQuery;
import io.driftscope.compute.metric.SharedValues;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fetches the values of expressions as text, so that no digit is lost. */
public final class Values {
    private Values() {}

    /** The rest of the query starts with its FROM clause. */
    public static List<List<@Nullable String>> query(
            Database database, List<Expression> items, String rest, Progress progress) {
        return querySql(database, items.stream().map(DuckDbRenderer::render).toList(), rest, progress);
    }

    public static List<List<@Nullable String>> querySql(
            Database database, List<String> items, String rest, Progress progress) {
        return querySql(database, items, rest, progress, row -> row);
    }

    /**
     * Converts each row as it arrives, so that a long result is not in memory twice.
     *
     * @param columns the SQL of each column by its name, in the order of the SELECT list
     */
    public static <T> List<T> queryByName(
            Database database,
            Map<String, String> columns,
            String rest,
            Progress progress,
            Function<NamedRow, T> reader) {
        return querySql(
                database,
                List.copyOf(columns.values()),
                rest,
                progress,
                NamedRow.reader(columns.keySet()).andThen(reader));
    }

    private static <T> List<T> querySql(
            Database database,
            List<String> items,
            String rest,
            Progress progress,
            Function<List<@Nullable String>, T> reader) {
        List<SqlType> types = database.describe("SELECT " + String.join(", ", items) + " " + rest);
        List<SharedValues<String>> shared =
                types.stream().map(type -> new SharedValues<String>()).toList();
        String texts = items.stream().map(item -> Sql.cast(item, "VARCHAR")).collect(joining(", "));
        return database.query("SELECT " + texts + " " + rest, progress, row -> {
            List<@Nullable String> values = new ArrayList<>(types.size());
            for (SqlType type : types) {
                values.add(shared.get(values.size())
                        .ofNullable(GroupQuery.tidy(row.getString(values.size() + 1), type.isNumber())));
            }
            return reader.apply(Collections.unmodifiableList(values));
        });
    }

    /** An unmodifiable copy that may hold NULLs, and takes little memory. */
    public static List<@Nullable String> copyOf(List<@Nullable String> values) {
        return values.size() == 1
                ? Collections.singletonList(values.get(0))
                : values.stream().toList();
    }
}
