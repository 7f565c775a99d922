package io.driftscope.compute.metric;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.BoundQuestion;
import io.driftscope.compute.BoundSide;
import io.driftscope.compute.Values;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Aggregates both sides, and pairs their groups. */
public final class GroupQuery {

    /** @param metrics aggregates over {@code rows}, which also has the dimensions' keys */
    record Source(String rows, List<Expression> metrics) {}

    private final Database database;
    private final BoundQuestion question;
    private final List<Measure> measures;
    private final List<String> keys;
    private final List<SqlType> keyTypes;
    private final List<SharedValues<String>> sharedKeys;
    private final SharedValues<Change> sharedChanges = new SharedValues<>();

    GroupQuery(Database database, BoundQuestion question, List<Measure> measures) {
        this.database = database;
        this.question = question;
        this.measures = measures;
        this.keys = question.keys();
        this.keyTypes = question.expressions(Question.Part.DIMENSION).stream()
                .map(dimension -> question.commonType(dimension).type())
                .toList();
        this.sharedKeys = keys.stream().map(key -> new SharedValues<String>()).toList();
    }

    /**
     * Refuses too many groups before any is built. They are counted only if there are enough rows to make too many.
     *
     * @param with a WITH clause that the rows refer to; may be empty
     */
    void requireFewEnough(String with, String rowsA, String rowsB, long mostRows, Progress progress) {
        GroupLimit limit = GroupLimit.ofDiff(keys.size(), measures.size());
        if (keys.isEmpty() || mostRows <= limit.groups()) {
            return;
        }
        String length = keys.stream()
                .map(key -> "coalesce(strlen(" + Sql.cast(key, "VARCHAR") + "), 0)")
                .collect(joining(" + "));
        long[] found = database.query(
                        with + " SELECT count(*), sum(" + length + ") FROM (SELECT " + keyItems(false) + " FROM ("
                                + rowsA + ") UNION SELECT " + keyItems(true) + " FROM (" + rowsB + "))",
                        progress,
                        row -> new long[] {row.getLong(1), row.getLong(2)})
                .get(0);
        limit.require(found[0], found[1]);
    }

    private String keyItems(boolean after) {
        List<Expression> dimensions = question.expressions(Question.Part.DIMENSION);
        BoundSide side = after ? question.b() : question.a();
        return IntStream.range(0, keys.size())
                .mapToObj(
                        i -> question.commonType(dimensions.get(i)).convert(keys.get(i), side.typeOf(dimensions.get(i)))
                                + " AS " + keys.get(i))
                .collect(joining(", "));
    }

    /**
     * The total, then the groups in the order of their keys.
     *
     * @param with a WITH clause that the sources refer to; may be empty
     */
    List<Group> run(String with, Source a, Source b, Progress progress) {
        List<String> items = new ArrayList<>(List.of("bool_or(NOT _after)", "bool_or(_after)"));
        keys.forEach(key -> items.add(Sql.cast(key, "VARCHAR")));
        for (int i = 0; i < measures.size(); i++) {
            items.add("any_value(_m" + i + ") FILTER (WHERE NOT _after)");
            items.add("any_value(_m" + i + ") FILTER (WHERE _after)");
        }
        String groupBy = keys.stream().map(key -> ", " + key).collect(joining());
        return database.query(
                with + " SELECT " + String.join(", ", items) + " FROM (" + side(a, false) + " UNION ALL "
                        + side(b, true) + ") GROUP BY _total" + groupBy + " ORDER BY _total DESC" + groupBy,
                progress,
                this::group);
    }

    private String side(Source source, boolean after) {
        List<String> items = new ArrayList<>();
        items.add(after + " AS _after");
        items.add((keys.isEmpty() ? "1" : "grouping(" + keys.get(0) + ")") + " AS _total");
        if (!keys.isEmpty()) {
            items.add(keyItems(after));
        }
        for (int i = 0; i < measures.size(); i++) {
            items.add(Sql.cast(DuckDbRenderer.render(source.metrics().get(i)), "VARCHAR") + " AS _m" + i);
        }
        return "SELECT " + String.join(", ", items) + " FROM (" + source.rows() + ")"
                + (keys.isEmpty() ? "" : " GROUP BY GROUPING SETS ((" + String.join(", ", keys) + "), ())");
    }

    private Group group(ResultSet row) throws SQLException {
        int column = 3;
        List<@Nullable String> key = new ArrayList<>(keys.size());
        for (SqlType type : keyTypes) {
            key.add(sharedKeys.get(key.size()).ofNullable(tidy(row.getString(column++), type.isNumber())));
        }
        List<Change> changes = new ArrayList<>();
        for (Measure measure : measures) {
            String before = tidy(row.getString(column++), measure.isNumber());
            changes.add(sharedChanges.of(
                    Change.between(before, tidy(row.getString(column++), measure.isNumber()), measure)));
        }
        return new Group(Values.copyOf(key), row.getBoolean(1), row.getBoolean(2), List.copyOf(changes));
    }

    /** DuckDB writes ".5" where a decimal has no whole digits, and signs zeros and NaNs that it groups as one. */
    public static @Nullable String tidy(@Nullable String text, boolean isNumber) {
        if (text == null || !isNumber) {
            return text;
        } else if (text.equals("-0.0") || text.equals("-nan")) {
            return text.substring(1);
        }
        return text.startsWith(".") ? "0" + text : text.startsWith("-.") ? "-0" + text.substring(1) : text;
    }
}
