package io.driftscope.compute.remote;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.driftscope.compute.BoundQuestion;
import io.driftscope.compute.BoundSide;
import io.driftscope.compute.SessionState;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Matching;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.changes.RowLayout;
import io.driftscope.compute.changes.RowPath;
import io.driftscope.duckdb.Sql;
import io.driftscope.engine.sql.ChangesSql;
import io.driftscope.engine.sql.Query;
import io.driftscope.engine.sql.Target;
import io.driftscope.engine.sql.TypedQuestion;
import io.driftscope.engine.sql.TypedRows;
import io.driftscope.question.Expression;
import io.driftscope.question.Question;
import io.driftscope.question.Term;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.Field;
import io.driftscope.scan.schema.FieldPairs;
import io.driftscope.scan.schema.RowColumns;
import io.driftscope.scan.schema.Shape;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types.NestedField;

/** Binds whole rows for an engine's SQL, as a local comparison of rows does: both sides onto B's columns. */
public record EngineRows(TableSession session, Comparison comparison, Matching matching, Optional<String> eventTime) {
    /**
     * The columns of the engine's rows.
     *
     * @param all the key's, and then the compared ones
     * @param ignored the names of the table's columns that are not among them
     */
    public record Columns(List<RowColumn> all, List<RowPath> key, List<String> ignored) {}

    public Columns columns(TypedRows rows) {
        RowLayout layout = RowLayout.of(comparison, List.of());
        Map<String, RowColumn> parents = new HashMap<>();
        for (RowColumn column : layout.columns()) {
            leaves(column).keySet().forEach(name -> parents.put(name, column));
        }
        Set<RowColumn> read = new HashSet<>();
        List<RowColumn> all = new ArrayList<>();
        for (TypedRows.Value value :
                Stream.concat(rows.key().stream(), rows.compared().stream()).toList()) {
            RowColumn parent = Objects.requireNonNullElseGet(
                    parents.get(value.name()),
                    () -> layout.path(value.name(), "a key").column());
            read.add(parent);
            RowColumns.Bound bound = parent.bound();
            all.add(new RowColumn(
                    all.size(),
                    new RowColumns.Bound(
                            NestedField.from(bound.field())
                                    .withName(value.name())
                                    .build(),
                            bound.a(),
                            bound.b(),
                            bound.inA(),
                            bound.widensFloats()),
                    rows.question().b().typing().typeOf(value.expression())));
        }
        return new Columns(
                all,
                all.stream()
                        .limit(rows.key().size())
                        .map(column -> new RowPath(column, List.of(), column.type()))
                        .toList(),
                layout.columns().stream()
                        .filter(column -> !read.contains(column))
                        .map(RowColumn::name)
                        .toList());
    }

    /** The query for the counts of row changes that pass the question's filters. */
    public Query counts(Question question, Target target, Progress progress) {
        return with(question.filtersOnly(), progress, rows -> ChangesSql.counts(rows, target));
    }

    /** The typed rows ask the session's database, and so are good only during {@code work}. */
    public <T> T with(Question question, Progress progress, Function<TypedRows, T> work) {
        return session.withState(progress, state -> work.apply(bind(state, question)));
    }

    /** The columns are bound as one more dimension, a row of them all, which is then taken apart. */
    private TypedRows bind(SessionState state, Question question) {
        if (comparison.hasLookups()) {
            throw new UserException(
                    "An engine cannot be asked for the changed rows of a question with lookups.",
                    "Verify its metrics, or the rows without the lookups.");
        }
        RowLayout layout = RowLayout.of(comparison, List.of());
        Map<String, String> key = new LinkedHashMap<>();
        matching.key().forEach(name -> {
            RowPath path = layout.path(name, "a key");
            key.put(path.name(), sql(path));
        });
        Set<RowColumn> ignored = matching.ignored().stream()
                .flatMap(name -> layout.find(name).stream())
                .filter(path -> path.fields().isEmpty())
                .map(RowPath::column)
                .collect(toSet());
        layout.columns().stream()
                .filter(column -> !ignored.contains(column) || key.containsKey(column.name()))
                .forEach(EngineRows::requireOneType);
        Map<String, String> compared = new LinkedHashMap<>();
        layout.columns().stream()
                .filter(column -> column.bound().inA() && !ignored.contains(column))
                .forEach(column -> compared.putAll(leaves(column)));
        compared.keySet().removeAll(key.keySet());
        String day = eventTime
                .map(name -> "TRY_" + Sql.cast(sql(layout.path(name, "the event time")), "DATE"))
                .orElse("NULL");
        String row = Stream.of(Stream.of(day), key.values().stream(), compared.values().stream())
                .flatMap(parts -> parts)
                .collect(joining(", ", "row(", ")"));

        BoundQuestion bound = state.bind(comparison, question.plus(Question.Part.DIMENSION, row), session.now());
        Term whole =
                bound.terms(Question.Part.DIMENSION).get(question.dimensions().size());
        BoundSide a = comparison.isAcrossTables()
                ? bound.a()
                : new BoundSide(
                        comparison.a(),
                        inA(bound.b().columns()),
                        bound.b().types(),
                        bound.b().lookups());
        TypedQuestion typed = new TypedQuestion(
                question,
                bound.terms().stream().filter(term -> !term.equals(whole)).toList(),
                EngineQuestion.side(state, a, bound.b()),
                EngineQuestion.side(state, bound.b(), a),
                List.of());
        Iterator<Expression> values = whole.expression().children().iterator();
        Expression eventDay = values.next();
        return new TypedRows(
                typed, take(key.keySet(), values), take(compared.keySet(), values), eventTime.map(name -> eventDay));
    }

    /** An engine would cast one side to the other's type, and could call different values equal. */
    private static void requireOneType(RowColumn column) {
        if (column.bound().b().field().shape().contains(Shape.Converted.class::isInstance)) {
            throw new UserException(
                    "An engine cannot compare the column " + column.name()
                            + " exactly, because it has different types at A and at B.",
                    "Compare the rows on this machine, or ignore that column.");
        }
    }

    /** The same fields under the ids that they have at A, which differ where the table was replaced. */
    private List<BoundColumn> inA(List<BoundColumn> columns) {
        FieldPairs pairs = FieldPairs.of(comparison);
        return columns.stream()
                .map(column -> {
                    Field field = column.field();
                    return new BoundColumn(
                            column.parents(),
                            new Field(
                                    field.name(),
                                    pairs.inA(field.id()).orElse(Field.ABSENT),
                                    field.shape(),
                                    field.fallback()));
                })
                .toList();
    }

    private static List<TypedRows.Value> take(Set<String> names, Iterator<Expression> values) {
        List<TypedRows.Value> taken = new ArrayList<>();
        names.forEach(name -> taken.add(new TypedRows.Value(name, values.next())));
        return taken;
    }

    /** The SQL of each value that is compared for a column, by its name. */
    private static Map<String, String> leaves(RowColumn column) {
        Map<String, String> found = new LinkedHashMap<>();
        leaves(column.bound().field(), column.name(), Sql.identifier(column.name()), found);
        return found;
    }

    private static void leaves(NestedField field, String name, String sql, Map<String, String> found) {
        if (field.type().isStructType()) {
            found.put(name + " is null", sql + " IS NULL");
            field.type()
                    .asStructType()
                    .fields()
                    .forEach(inner ->
                            leaves(inner, name + "." + inner.name(), sql + "." + Sql.identifier(inner.name()), found));
        } else {
            found.put(name, sql);
        }
    }

    private static String sql(RowPath path) {
        return Stream.concat(Stream.of(path.column().name()), path.fields().stream())
                .map(Sql::identifier)
                .collect(joining("."));
    }
}
