package io.driftscope.diff;

import static java.util.stream.Collectors.joining;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Version;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.QueryException;
import io.driftscope.duckdb.SqlType;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.question.Functions;
import io.driftscope.question.Operator;
import io.driftscope.question.Question;
import io.driftscope.question.QuestionParser;
import io.driftscope.question.Term;
import io.driftscope.scan.BoundColumn;
import io.driftscope.scan.CrossTableNames;
import io.driftscope.scan.NameResolver;
import io.driftscope.scan.SchemaChange;
import io.driftscope.task.UserException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Binds a question to two versions, and has DuckDB check each term before any data is read. */
final class QuestionBinder {
    private static final Pattern SLOT = Pattern.compile("\"?\\b_c(\\d+)\\b\"?");

    private final Database database;
    private final Functions functions;
    private final Comparison comparison;
    private final Map<String, List<String>> knownNames;
    private final Function<List<String>, NameResolver.Resolved> resolver;
    private final List<String> slotNames = new ArrayList<>();
    private final List<BoundColumn> columnsA = new ArrayList<>();
    private final List<BoundColumn> columnsB = new ArrayList<>();
    private final Set<SchemaChange> changes = new LinkedHashSet<>();

    /** Good for one question. */
    QuestionBinder(Database database, Functions functions, Comparison comparison) {
        this.database = database;
        this.functions = functions;
        this.comparison = comparison;
        if (comparison.isAcrossTables()) {
            CrossTableNames names = new CrossTableNames(comparison);
            this.knownNames = names.knownNames();
            this.resolver = names::resolve;
        } else {
            NameResolver names = new NameResolver(comparison);
            this.knownNames = names.knownNames();
            this.resolver = names::resolve;
        }
    }

    BoundQuestion bind(Question question, Instant now) {
        List<Term> terms = new QuestionParser(database, functions, now.atZone(question.zone()), knownNames)
                .parse(question).stream()
                        .map(term ->
                                term.with(term.blamedFor(() -> term.expression().rewrite(this::toSlot))))
                        .toList();
        Side b = side(comparison.b(), columnsB, terms);
        Side a = columnsA.equals(columnsB)
                ? new Side(comparison.a(), b.columns(), b.types())
                : side(comparison.a(), columnsA, terms);
        return new BoundQuestion(comparison, question, terms, a, b, List.copyOf(changes));
    }

    private Optional<Expression> toSlot(Expression node) {
        if (!(node instanceof Expression.Column column)) {
            return Optional.empty();
        }
        List<String> typed = column.names();
        NameResolver.Resolved resolved = resolver.apply(typed);
        resolved.change().ifPresent(changes::add);
        int position = IntStream.range(0, columnsA.size())
                .filter(i ->
                        columnsA.get(i).equals(resolved.a()) && columnsB.get(i).equals(resolved.b()))
                .findFirst()
                .orElse(columnsA.size());
        if (position == columnsA.size()) {
            columnsA.add(resolved.a());
            columnsB.add(resolved.b());
            slotNames.add(String.join(".", typed.subList(0, resolved.namesUsed())));
        }
        Expression value = new Expression.Variable(BoundColumn.slot(position));
        for (String part : typed.subList(resolved.namesUsed(), typed.size())) {
            value = Expression.Operation.of(Operator.FIELD, value, Expression.Literal.string(part));
        }
        return Optional.of(value);
    }

    private Side side(Version version, List<BoundColumn> columns, List<Term> terms) {
        Map<Expression, SqlType> types = new HashMap<>();
        String rows = " FROM (" + BoundColumn.noRows(columns) + ")";
        terms.forEach(term -> types.putAll(term.blamedFor(() -> check(term, rows))));
        return new Side(version, List.copyOf(columns), types);
    }

    /** The types of the term, and of what its aggregates take. */
    private Map<Expression, SqlType> check(Term term, String rows) {
        Map<Expression, SqlType> types = new HashMap<>();
        String sql = DuckDbRenderer.render(term.expression());
        // In these clauses DuckDB refuses what would multiply rows, also where a macro hides it.
        String guard = (term.part() == Question.Part.METRIC ? " HAVING " : " WHERE ") + sql + " IS NULL";
        SqlType type = describe("SELECT " + sql + rows + guard).get(0);
        if (term.part() == Question.Part.FILTER && !type.isBoolean()) {
            throw new UserException(
                    "It gives a value of type " + type.name() + ", not true or false.",
                    "Compare it with something, as in " + term.sql() + " IS NOT NULL.");
        }
        types.put(term.expression(), type);
        List<Expression> arguments = Aggregates.callsIn(term.expression(), functions).stream()
                .flatMap(call -> call.arguments().stream().limit(1))
                .filter(argument -> !(argument instanceof Expression.Named))
                .toList();
        if (!arguments.isEmpty()) {
            List<SqlType> described = describe(
                    "SELECT " + arguments.stream().map(DuckDbRenderer::render).collect(joining(", ")) + rows);
            IntStream.range(0, arguments.size()).forEach(i -> types.put(arguments.get(i), described.get(i)));
        }
        return types;
    }

    private List<SqlType> describe(String sql) {
        try {
            return database.describe(sql);
        } catch (QueryException failure) {
            String problem = SLOT.matcher(failure.detail()).replaceAll(slot -> Matcher.quoteReplacement(nameOf(slot)));
            throw new UserException(Character.toUpperCase(problem.charAt(0)) + problem.substring(1), "", failure);
        }
    }

    private String nameOf(MatchResult slot) {
        int position = Integer.parseInt(slot.group(1));
        return position < slotNames.size() ? slotNames.get(position) : slot.group();
    }
}
