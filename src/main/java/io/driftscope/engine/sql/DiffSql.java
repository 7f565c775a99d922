package io.driftscope.engine.sql;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.engine.sql.Query.Column;
import io.driftscope.engine.sql.Query.Role;
import io.driftscope.engine.sql.expression.Casts;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.engine.sql.expression.Translator;
import io.driftscope.engine.sql.expression.TypeFamily;
import io.driftscope.question.Question.Part;
import io.driftscope.question.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SQL of a metric diff: the total and each group, at A and at B. */
public final class DiffSql {
    private final TypedQuestion question;
    private final Target target;
    private final SqlDialect dialect;
    private final List<Translator> sides;
    private final List<Term> metrics;
    private final List<Term> dimensions;
    private final List<Column> keys = new ArrayList<>();
    private final List<String> metricNames = new ArrayList<>();

    private DiffSql(TypedQuestion question, Target target) {
        this.question = question;
        this.target = target;
        this.dialect = target.sql();
        this.sides = question.sides().stream()
                .map(side -> new Translator(target, side, question.question().zone()))
                .toList();
        this.metrics = question.terms(Part.METRIC);
        this.dimensions = question.terms(Part.DIMENSION);
    }

    /**
     * Writes the query.
     *
     * @param absentIsZero for each metric, whether a side without rows counts as zero in its delta
     */
    public static Query of(TypedQuestion question, List<Boolean> absentIsZero, Target target) {
        return new DiffSql(question, target).write(absentIsZero);
    }

    private Query write(List<Boolean> absentIsZero) {
        nameColumns();
        Statement statement = new Statement("Metrics", question, target);
        for (int i = 0; i < 2; i++) {
            aggregate(statement, i == 0 ? "a" : "b", sides.get(i));
        }
        statement.step("paired", keys.isEmpty() ? pairTotals() : pairGroups());

        List<Column> values = new ArrayList<>();
        List<String> items = new ArrayList<>(List.of(Query.ROW_TYPE));
        items.addAll(keyNames());
        for (int i = 0; i < metrics.size(); i++) {
            String name = metricNames.get(i);
            String label = metrics.get(i).label();
            SqlType type = typeOf(metrics.get(i));
            values.add(new Column(name + "_a", label + " at A", type, Role.BEFORE, i));
            values.add(new Column(name + "_b", label + " at B", type, Role.AFTER, i));
            items.addAll(List.of(name + "_a", name + "_b"));
            if (type.isNumber()) {
                values.add(new Column(name + "_delta", "Δ " + label, type, Role.DELTA, i));
                // The difference of two extremes need not fit their type.
                String side = absentIsZero.get(i)
                        ? "coalesce($0, 0)"
                        : TypeFamily.of(type) == TypeFamily.INTEGER
                                ? "CAST($0 AS " + dialect.typeName(Casts.WIDE_INTEGER) + ")"
                                : "#0";
                items.add(Fragment.of(side, Fragment.atom(name + "_b")).sql() + " - "
                        + Fragment.of(side, Fragment.atom(name + "_a")).sql() + " AS " + name + "_delta");
            }
        }
        String checkId = checkId(question);
        items.add((keys.isEmpty() ? "1" : "count(*) OVER ()") + " AS " + Query.RESULT_ROWS);
        items.add("'" + checkId + "' AS " + Query.CHECK_ID);
        List<String> clauses = keys.isEmpty()
                ? List.of("FROM paired")
                : List.of("FROM paired", "ORDER BY is_total DESC, " + String.join(", ", keyNames()));
        return new Query(
                statement.finish(Statement.select(items, clauses)), checkId, List.copyOf(keys), List.copyOf(values));
    }

    /** A dimension keeps its name unless that would hide a column that a metric reads. */
    private void nameColumns() {
        Aliases aliases = new Aliases();
        for (Term dimension : dimensions) {
            String stem = Aliases.stem(dimension.label());
            SqlType type = typeOf(dimension);
            boolean hides = sides.stream()
                    .anyMatch(side -> !side.result(dimension, type).sql().equals(stem)
                            && Stream.concat(side.source().columnNames(), side.joins().names().stream())
                                    .anyMatch(stem::equalsIgnoreCase)
                            && (isAnyMetricTranslated()
                                    || inputs(side).stream()
                                            .anyMatch(root ->
                                                    root.replaceAll("[\"`]", "").equalsIgnoreCase(stem))));
            keys.add(new Column(
                    aliases.take(hides ? stem + "_key" : stem), dimension.label(), type, Role.KEY, keys.size()));
        }
        metrics.forEach(metric -> metricNames.add(aliases.take(metric.label(), "_a", "_b", "_delta")));
    }

    /** A name can mean a number on one side and text on the other; such values are compared as text. */
    private SqlType typeOf(Term term) {
        SqlType a = question.a().typing().typeOf(term.expression());
        SqlType b = question.b().typing().typeOf(term.expression());
        if (a.isNumber() && b.isNumber()) {
            return a.isFloating() && !b.isFloating() ? a : b;
        }
        return TypeFamily.of(a) == TypeFamily.of(b) ? b : Casts.TEXT;
    }

    private void aggregate(Statement statement, String name, Translator side) {
        List<String> rows = side.source().clauses(side.filters(question.terms(Part.FILTER)));
        List<String> aggregates = IntStream.range(0, metrics.size())
                .mapToObj(i -> Statement.named(
                        side.result(metrics.get(i), typeOf(metrics.get(i))).sql(), metricNames.get(i)))
                .toList();
        if (keys.isEmpty()) {
            statement.step(name, Statement.select(aggregates, rows));
            return;
        }
        Set<String> columns = new LinkedHashSet<>();
        keys.forEach(key -> columns.add(Statement.named(
                side.result(dimensions.get(key.position()), key.type()).sql(), key.name())));
        columns.addAll(inputs(side));
        statement.step("rows_" + name, Statement.select(List.copyOf(columns), rows));

        String from = "FROM rows_" + name;
        String groupBy = String.join(", ", keyNames());
        if (dialect.supports(SqlFeature.TOTAL_OF_NO_ROWS)) {
            statement.step(
                    name,
                    Statement.select(
                            join("grouping(" + keyNames().get(0) + ") AS is_total", keyNames(), aggregates),
                            List.of(from, "GROUP BY GROUPING SETS ((" + groupBy + "), ())")));
        } else {

            statement.step(
                    name,
                    Statement.unionAll(List.of(
                            Statement.select(
                                    join("0 AS is_total", keyNames(), aggregates),
                                    List.of(from, "GROUP BY " + groupBy)),
                            Statement.select(
                                    join("1", Collections.nCopies(keys.size(), "NULL"), aggregates), List.of(from)))));
        }
    }

    /** The columns that the metrics read. The user's own expression may read any. */
    private List<String> inputs(Translator side) {
        if (isAnyMetricTranslated()) {
            return Stream.concat(side.source().roots().stream(), side.joins().names().stream())
                    .toList();
        }
        return metrics.stream()
                .flatMap(metric -> side.side().inputsOf(metric.expression()).entrySet().stream())
                .flatMap(input -> Stream.concat(
                        side.joins().nameOf(input.getKey()).stream(),
                        input.getValue().fieldId().stream().mapToObj(side.source()::root)))
                .distinct()
                .toList();
    }

    private boolean isAnyMetricTranslated() {
        return metrics.stream().anyMatch(metric -> target.translations().containsKey(metric.text()));
    }

    private List<String> pairTotals() {
        return Statement.select(
                join(
                        "'" + Query.TOTAL + "' AS " + Query.ROW_TYPE,
                        List.of(),
                        metricNames.stream()
                                .flatMap(name -> Stream.of(
                                        "a." + name + " AS " + name + "_a", "b." + name + " AS " + name + "_b"))
                                .toList()),
                List.of("FROM a CROSS JOIN b"));
    }

    /** Trino and Snowflake would compare every pair of groups in an outer join on IS NOT DISTINCT FROM. */
    private List<String> pairGroups() {
        List<String> items = join(
                "is_total",
                keyNames(),
                metricNames.stream()
                        .flatMap(name -> Stream.of(
                                "max(CASE WHEN side = 'A' THEN " + name + " END) AS " + name + "_a",
                                "max(CASE WHEN side = 'B' THEN " + name + " END) AS " + name + "_b"))
                        .toList());
        items.add(
                1,
                "CASE WHEN is_total = 1 THEN '" + Query.TOTAL + "' WHEN count(*) = 2 THEN '" + Query.IN_BOTH
                        + "' ELSE 'only ' || max(side) END AS " + Query.ROW_TYPE);
        List<String> lines = new ArrayList<>(List.of(
                "-- A null-safe full join: GROUP BY pairs NULL with NULL, as IS NOT DISTINCT FROM (<=>) does."));
        lines.addAll(Statement.select(
                items,
                List.of(
                        "FROM (SELECT 'A' AS side, a.* FROM a UNION ALL SELECT 'B' AS side, b.* FROM b) sides",
                        "GROUP BY is_total, " + String.join(", ", keyNames()))));
        return lines;
    }

    private List<String> keyNames() {
        return keys.stream().map(Column::name).toList();
    }

    private static List<String> join(String first, List<String> middle, List<String> last) {
        List<String> all = new ArrayList<>(List.of(first));
        all.addAll(middle);
        all.addAll(last);
        return all;
    }

    /** The same for every dialect. */
    public static String checkId(TypedQuestion question) {
        return Query.checkId(question, List.of("diff"));
    }
}
