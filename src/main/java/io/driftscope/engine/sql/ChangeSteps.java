package io.driftscope.engine.sql;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.engine.sql.expression.Translator;
import io.driftscope.engine.sql.expression.TypeFamily;
import io.driftscope.engine.sql.expression.Untranslatable;
import io.driftscope.question.Question;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;

/**
 * The steps that find net row changes as a local comparison does: rows are multisets, and the removed and added rows of
 * one key pair up in the order of their columns. They end in {@code changes}, with a row for each change.
 */
final class ChangeSteps {
    private final TypedRows rows;
    private final SqlDialect dialect;
    private final List<Translator> sides;
    private final Aliases aliases = new Aliases();
    private final Map<String, Function<Translator, Fragment>> columns = new LinkedHashMap<>();
    private final List<String> key = new ArrayList<>();
    private final List<String> compared = new ArrayList<>();
    private final List<String> carried = new ArrayList<>();

    ChangeSteps(TypedRows rows, Target target) {
        this.rows = rows;
        this.dialect = target.sql();
        this.sides = rows.question().sides().stream()
                .map(side ->
                        new Translator(target, side, rows.question().question().zone()))
                .toList();
        List.of("passes", "surplus", "twin", "copy_number", "copies_a", "copies_b", "kind", "in_a", "in_b")
                .forEach(aliases::reserve);
        rows.key().forEach(value -> key.add(add(value.name(), side -> comparable(side, value))));
        rows.compared().forEach(value -> compared.add(add(value.name(), side -> comparable(side, value))));
    }

    List<String> key() {
        return key;
    }

    List<String> compared() {
        return compared;
    }

    /** Adds a value to each row. A change has it as {@code name_a} and {@code name_b}, NULL on a side outside the filter. */
    String carry(String label, Function<Translator, Fragment> value) {
        String name = add(label, value);
        carried.add(name);
        return name;
    }

    void carryColumns() {
        carried.addAll(compared);
    }

    private String add(String label, Function<Translator, Fragment> value) {
        String name = aliases.take(label, "_a", "_b");
        columns.put(name, value);
        return name;
    }

    /** With {@code countsCopies}, a change also has its key's copies in all of A and of B. */
    void write(Statement statement, boolean countsCopies) {
        statement.step("sides", Statement.unionAll(List.of(select("A", sides.get(0)), select("B", sides.get(1)))));
        List<String> all = Stream.concat(key.stream(), compared.stream()).toList();
        String row = all.isEmpty() ? "passes" : String.join(", ", all);
        String identity = key.isEmpty() ? row : String.join(", ", key);
        List<String> counts = new ArrayList<>(List.of(
                "sides.*",
                "sum(CASE WHEN side = 'B' THEN 1 ELSE -1 END) OVER (PARTITION BY " + row + ") AS surplus",
                "row_number() OVER (PARTITION BY " + row + " ORDER BY side) AS twin",
                "count(*) OVER (PARTITION BY " + row + ") AS copies"));
        List<String> perChange = new ArrayList<>(key);
        perChange.addAll(
                List.of(
                        "copy_number",
                        "CASE WHEN count(*) = 2 THEN 'updated' WHEN max(side) = 'B' THEN 'inserted' ELSE 'deleted' END AS kind"));
        for (String side : List.of("a", "b")) {
            String test = "side = '" + side.toUpperCase(Locale.ROOT) + "'";
            perChange.add("max(CASE WHEN " + test + " THEN passes ELSE 0 END) = 1 AS in_" + side);
            carried.forEach(
                    name -> perChange.add("max(CASE WHEN " + test + (compared.contains(name) ? "" : " AND passes = 1")
                            + " THEN " + name + " END) AS " + name + "_" + side));
            if (countsCopies) {
                counts.add("sum(CASE WHEN " + test + " THEN 1 ELSE 0 END) OVER (PARTITION BY " + identity
                        + ") AS copies_" + side);
                perChange.add("max(copies_" + side + ") AS copies_" + side);
            }
        }
        statement.step("counted", Statement.select(counts, List.of("FROM sides")));
        String order = compared.isEmpty()
                ? "twin"
                : compared.stream()
                        .map(name -> name + (dialect.supports(SqlFeature.NULLS_LAST_BY_DEFAULT) ? "" : " NULLS LAST"))
                        .collect(joining(", "));
        List<String> net = new ArrayList<>(
                List.of("-- The copies of a row that one side has beyond the other's. A's copies come first in twin."));
        net.addAll(Statement.select(
                List.of(
                        "counted.*",
                        "row_number() OVER (PARTITION BY side, " + identity + " ORDER BY " + order
                                + ") AS copy_number"),
                List.of("FROM counted", "WHERE twin <= -surplus OR twin > copies - surplus")));
        statement.step("net", net);
        statement.step(
                "changes", Statement.select(perChange, List.of("FROM net", "GROUP BY " + identity + ", copy_number")));
    }

    private List<String> select(String label, Translator side) {
        List<Fragment> filters = side.filters(rows.question().terms(Question.Part.FILTER));
        List<String> items = new ArrayList<>(List.of(
                "'" + label + "' AS side",
                (filters.isEmpty()
                                ? "1"
                                : "CASE WHEN "
                                        + Fragment.chain("AND", Fragment.Binding.AND, filters)
                                                .sql() + " THEN 1 ELSE 0 END")
                        + " AS passes"));
        columns.forEach(
                (name, value) -> items.add(Statement.named(value.apply(side).sql(), name)));
        return Statement.select(items, side.source().clauses(List.of()));
    }

    /** A value that the engine can group and sort by. The order of a map's entries does not count. */
    Fragment comparable(Translator side, TypedRows.Value value) {
        SqlType type = sides.get(1).typing().typeOf(value.expression());
        try {
            Fragment written = side.like(value.expression(), type);
            if (TypeFamily.of(type) != TypeFamily.OTHER) {
                return written;
            }
            List<Type> stored = sides.stream()
                    .flatMap(each -> each.side().inputsOf(value.expression()).values().stream()
                            .flatMapToInt(input -> input.fieldId().stream())
                            .mapToObj(each.source()::typeOf))
                    .toList();
            if (stored.stream().distinct().count() > 1) {
                throw new Untranslatable("elements that changed their type between A and B");
            }
            return side.casts().comparable(written, type);
        } catch (Untranslatable failure) {
            throw new UserException(
                    "The column " + value.name() + " has " + failure.getMessage() + ", which " + dialect.label()
                            + " cannot compare faithfully.",
                    "Leave the column out of the comparison, as with --ignore.",
                    failure);
        }
    }
}
