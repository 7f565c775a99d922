package io.driftscope.engine.sql;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.Query.Column;
import io.driftscope.engine.sql.expression.Casts;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.engine.sql.expression.TypeFamily;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SQL of row changes: their counts, or their first rows. A change belongs to the question if either side passes its filters. */
public final class ChangesSql {
    /** In the order of the query's values. */
    public static final List<String> KINDS = List.of("inserted", "deleted", "updated");

    private ChangesSql() {}

    public static Query counts(TypedRows rows, Target target) {
        Statement statement = start(rows, target);
        new ChangeSteps(rows, target).write(statement, false);
        String checkId = Query.checkId(
                rows.question(),
                Stream.of(List.of("changes"), names(rows.key()), List.of("of"), names(rows.compared()))
                        .flatMap(List::stream)
                        .toList());
        List<String> items = new ArrayList<>(List.of("'" + Query.TOTAL + "' AS " + Query.ROW_TYPE));
        KINDS.forEach(kind -> items.add("count(CASE WHEN kind = '" + kind + "' THEN 1 END) AS " + kind));
        items.addAll(List.of("1 AS " + Query.RESULT_ROWS, "'" + checkId + "' AS " + Query.CHECK_ID));
        return new Query(
                statement.finish(Statement.select(items, List.of("FROM changes", "WHERE in_a OR in_b"))),
                checkId,
                List.of(),
                KINDS.stream()
                        .map(kind -> new Column(
                                kind, kind + " rows", new SqlType("BIGINT"), Query.Role.COUNT, KINDS.indexOf(kind)))
                        .toList());
    }

    /** Each row has the kind, the key, and then each other column at A and at B. */
    public static String firstRows(TypedRows rows, Target target, int limit) {
        Statement statement = start(rows, target);
        ChangeSteps steps = new ChangeSteps(rows, target);
        steps.carryColumns();
        steps.write(statement, false);
        Casts casts = new Casts(target.sql(), ZoneOffset.UTC);
        BiFunction<String, TypedRows.Value, String> shown = (name, value) -> {
            SqlType type = rows.question().b().typing().typeOf(value.expression());
            return TypeFamily.of(type) == TypeFamily.OTHER
                    ? name
                    : Statement.named(casts.printable(Fragment.atom(name), type).sql(), name);
        };
        List<String> items = new ArrayList<>(List.of("kind"));
        IntStream.range(0, rows.key().size())
                .forEach(i ->
                        items.add(shown.apply(steps.key().get(i), rows.key().get(i))));
        IntStream.range(0, rows.compared().size())
                .forEach(i -> Stream.of("_a", "_b")
                        .forEach(side -> items.add(shown.apply(
                                steps.compared().get(i) + side, rows.compared().get(i)))));
        return statement.finish(Statement.select(
                items,
                List.of(
                        "FROM changes",
                        "WHERE in_a OR in_b",
                        "ORDER BY " + (steps.key().isEmpty() ? "kind" : String.join(", ", steps.key())),
                        "LIMIT " + limit)));
    }

    static Statement start(TypedRows rows, Target target) {
        Statement statement = new Statement("Row changes", rows.question(), target);
        statement.comment(
                rows.key().isEmpty()
                        ? "Without a key, an update counts as a delete and an insert."
                        : "Rows are paired by " + String.join(", ", names(rows.key())) + ".");
        return statement;
    }

    private static List<String> names(List<TypedRows.Value> values) {
        return values.stream().map(TypedRows.Value::name).toList();
    }
}
