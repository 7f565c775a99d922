package io.driftscope.question;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.task.Plural;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a question's terms, and checks that each is what its place calls for. */
public final class QuestionParser {
    private static final int MAX_TERMS = 200;
    private static final Pattern ALIAS =
            Pattern.compile("(?is)\\sAS\\s*(\"(?:[^\"]|\"\")++\"|'(?:[^']|'')++'|[\\p{L}\\p{N}_]++)\\s*$");

    private final ExpressionParser expressions;
    private final Functions functions;
    private final PinnedClock clock;
    private final Map<String, List<String>> columns;

    /** {@code columns} has every name that a column has had, dotted for a nested one, with the names on its path. */
    public QuestionParser(
            Database database, Functions functions, ZonedDateTime now, Map<String, List<String>> columns) {
        this.expressions = new ExpressionParser(database);
        this.functions = functions;
        this.clock = new PinnedClock(now);
        this.columns = columns;
    }

    /** The metrics, then the dimensions, then the filters. */
    public List<Term> parse(Question question) {
        List<Term> terms = new ArrayList<>();
        for (Question.Part part : Question.Part.values()) {
            if (question.get(part).size() > MAX_TERMS) {
                throw new UserException("A question can have at most " + Plural.of(MAX_TERMS, part.noun()) + ".", "");
            }
            for (String text : question.get(part)) {
                try {
                    terms.add(parse(part, text));
                } catch (UserException failure) {
                    throw new QuestionException(part, text, failure);
                }
            }
        }
        return terms;
    }

    private Term parse(Question.Part part, String text) {
        Optional<List<String>> column = part == Question.Part.DIMENSION ? columnNamed(text) : Optional.empty();
        if (column.isPresent()) {
            String sql = column.get().stream().map(Sql::readableIdentifier).collect(joining("."));
            return new Term(part, text, text, sql, new Expression.Column(column.get()));
        }
        Term typed = parseSql(part, text);
        Term term = part == Question.Part.METRIC ? new Shorthands(functions).expand(typed) : typed;
        Expression expression =
                clock.pin(term.expression(), name -> columnNamed(name).isPresent());
        expression.descendants().forEach(node -> {
            if (node instanceof Expression.Call call) {
                functions.requireUsable(call);
            }
        });
        if (part == Question.Part.METRIC) {
            requireAggregate(term.with(expression));
        } else if (expression.descendants().anyMatch(functions::isAggregate)) {
            throw new UserException(
                    "A " + part.noun() + " is evaluated for each row, so it cannot hold an aggregate.",
                    "Use the aggregate as a metric.");
        }
        return term.with(expression);
    }

    private Term parseSql(Question.Part part, String text) {
        try {
            ExpressionParser.Parsed parsed = expressions.parse(text);
            String bare = text.strip().replaceFirst(";+$", "").strip();
            String label = bare;
            if (!parsed.alias().isEmpty()) {
                Matcher alias = ALIAS.matcher(bare);
                // SQL would take the stray word in "country BR" for a name, and drop it without a sign.
                if (part == Question.Part.FILTER || !alias.find()) {
                    throw new SyntaxException(parsed.alias() + " is left over at the end");
                }
                label = parsed.alias();
                bare = bare.substring(0, alias.start()).strip();
            }
            boolean atomic = parsed.expression() instanceof Expression.Column;
            // A trailing comment would swallow the closing bracket.
            String sql = atomic && !bare.contains("--") ? bare : "(" + bare + (bare.contains("--") ? "\n)" : ")");
            return new Term(part, text, label, sql, parsed.expression());
        } catch (SyntaxException failure) {
            Optional<String> nearest = part == Question.Part.DIMENSION
                    ? Spelling.nearest(text, columns.keySet()).map(name -> "Did you mean the column " + name + "?")
                    : Optional.empty();
            throw new UserException(
                    failure.problem(),
                    SyntaxAdvice.about(text, columns.keySet()).or(() -> nearest).orElse(failure.advice()),
                    failure);
        }
    }

    private Optional<List<String>> columnNamed(String text) {
        if (columns.containsKey(text)) {
            return Optional.of(columns.get(text));
        }
        // The typed spelling is kept, so that name resolution can report two columns that differ only in case.
        return columns.entrySet().stream()
                .filter(column -> column.getKey().equalsIgnoreCase(text))
                .map(column -> column.getValue().size() == 1 ? List.of(text) : column.getValue())
                .findFirst();
    }

    private void requireAggregate(Term metric) {
        if (metric.expression().descendants().noneMatch(functions::isAggregate)) {
            Optional<String> misspelt = metric.expression() instanceof Expression.Call call
                    ? functions.aggregateNear(call.name())
                    : Optional.empty();
            throw new UserException(
                    "It is not an aggregate.",
                    misspelt.map(name -> "Did you mean " + name + "()?")
                            .orElse("A metric turns many rows into one value, as in sum("
                                    + (metric.expression() instanceof Expression.Column ? metric.sql() : "…")
                                    + ") or count(*)."));
        }
        metric.expression().rewrite(node -> {
            if (node instanceof Expression.Column column) {
                String name = String.join(".", column.names());
                throw new UserException(
                        name + " stands outside any aggregate.", "Put it inside one, as in sum(" + name + ").");
            }
            return Optional.of(node).filter(functions::isAggregate);
        });
    }
}
