package io.driftscope.diff;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.question.Question;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aggregates both sides, and pairs their groups. */
final class GroupQuery {
    static final int MAX_GROUPS = 2_000_000;

    /** @param metrics aggregates over {@code rows}, which also has the dimensions' keys */
    record Source(String rows, List<Expression> metrics) {}

    private final Database database;
    private final BoundQuestion question;
    private final List<Measure> measures;
    private final List<String> keys;
    private final List<SqlType> keyTypes;

    GroupQuery(Database database, BoundQuestion question, List<Measure> measures) {
        this.database = database;
        this.question = question;
        this.measures = measures;
        this.keys = question.keys();
        this.keyTypes = question.expressions(Question.Part.DIMENSION).stream()
                .map(question.b()::typeOf)
                .toList();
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
        List<Group> groups = database.query(
                with + " SELECT " + String.join(", ", items) + " FROM (" + side(a, false) + " UNION ALL "
                        + side(b, true) + ") GROUP BY _total" + groupBy + " ORDER BY _total DESC" + groupBy + " LIMIT "
                        + (MAX_GROUPS + 2),
                progress,
                this::group);
        if (groups.size() > MAX_GROUPS + 1) {
            throw new UserException(
                    "The dimensions make more than " + Plural.of(MAX_GROUPS, "group") + ".",
                    "Group by something coarser, or add a filter.");
        }
        return groups;
    }

    private String side(Source source, boolean after) {
        List<String> items = new ArrayList<>();
        items.add(after + " AS _after");
        items.add((keys.isEmpty() ? "1" : "grouping(" + keys.get(0) + ")") + " AS _total");
        for (int i = 0; i < keys.size(); i++) {
            items.add((isComparable(i) ? keys.get(i) : Sql.cast(keys.get(i), "VARCHAR")) + " AS " + keys.get(i));
        }
        for (int i = 0; i < measures.size(); i++) {
            items.add(Sql.cast(DuckDbRenderer.render(source.metrics().get(i)), "VARCHAR") + " AS _m" + i);
        }
        return "SELECT " + String.join(", ", items) + " FROM (" + source.rows() + ")"
                + (keys.isEmpty() ? "" : " GROUP BY GROUPING SETS ((" + String.join(", ", keys) + "), ())");
    }

    /** A name can mean a number on one side and text on the other; such keys are paired as text. */
    private boolean isComparable(int position) {
        Expression dimension = question.expressions(Question.Part.DIMENSION).get(position);
        SqlType a = question.a().typeOf(dimension);
        SqlType b = question.b().typeOf(dimension);
        return a.equals(b) || (a.isExactNumber() && b.isExactNumber());
    }

    private Group group(ResultSet row) throws SQLException {
        int column = 3;
        List<@Nullable String> key = new ArrayList<>(keys.size());
        for (SqlType type : keyTypes) {
            key.add(tidy(row.getString(column++), type.isNumber()));
        }
        List<Change> changes = new ArrayList<>();
        for (Measure measure : measures) {
            String before = tidy(row.getString(column++), measure.isNumber());
            changes.add(Change.between(before, tidy(row.getString(column++), measure.isNumber()), measure));
        }
        return new Group(Collections.unmodifiableList(key), row.getBoolean(1), row.getBoolean(2), List.copyOf(changes));
    }

    /** DuckDB writes ".5" where a decimal has no whole digits, and signs zeros and NaNs that it groups as one. */
    static @Nullable String tidy(@Nullable String text, boolean isNumber) {
        if (text == null || !isNumber) {
            return text;
        } else if (text.equals("-0.0") || text.equals("-nan")) {
            return text.substring(1);
        }
        return text.startsWith(".") ? "0" + text : text.startsWith("-.") ? "-0" + text.substring(1) : text;
    }
}
