package io.driftscope.compute;

import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.Typing;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.task.Progress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks DuckDB about the parts of a question, once each. Use it only while holding the session's lock. */
public final class DuckDbTyping implements Typing {
    private static final Pattern SMALL_INTEGER = Pattern.compile("-?[1-9]\\d{0,8}|0");
    private static final Expression NULL = new Expression.Literal(Expression.Literal.Kind.NULL, "");

    private final SessionState state;
    private final String noRows;
    private final Map<Expression, SqlType> types;
    private final Map<Expression, Optional<String>> values = new HashMap<>();

    public DuckDbTyping(SessionState state, BoundSide side) {
        this.state = state;
        this.noRows = side.noRows();
        this.types = new HashMap<>(side.types());
    }

    @Override
    public SqlType typeOf(Expression expression) {
        if (isPlain(expression)) {
            return new SqlType(
                    ((Expression.Literal) expression).kind() == Expression.Literal.Kind.STRING ? "VARCHAR" : "INTEGER");
        }
        if (expression instanceof Expression.Lambda
                || expression instanceof Expression.Named
                || (expression instanceof Expression.Literal literal
                        && literal.kind() == Expression.Literal.Kind.NULL)) {
            return new SqlType("NULL");
        }
        // A cast's type does not depend on its operand, so one statement serves all dates in a question.
        return types.computeIfAbsent(
                expression instanceof Expression.Cast cast ? new Expression.Cast(NULL, cast.type(), false) : expression,
                node -> state.database()
                        .describeStandalone("SELECT " + DuckDbRenderer.render(node) + " FROM (" + noRows + ")")
                        .get(0));
    }

    @Override
    public @Nullable String valueOf(Expression constant) {
        return isPlain(constant)
                ? ((Expression.Literal) constant).text()
                : values.computeIfAbsent(constant, node -> evaluate(DuckDbRenderer.render(node)))
                        .orElse(null);
    }

    public Optional<String> evaluate(String sql) {
        return state.database()
                .query(
                        "SELECT " + Sql.cast(sql, "VARCHAR"),
                        Progress.silent(),
                        row -> Optional.ofNullable(row.getString(1)))
                .get(0);
    }

    @Override
    public boolean isAggregate(Expression expression) {
        return state.functions().isAggregate(expression);
    }

    /** Long lists of these are common, and need no query each. */
    private static boolean isPlain(Expression expression) {
        return expression instanceof Expression.Literal literal
                && (literal.kind() == Expression.Literal.Kind.STRING
                        || (literal.kind() == Expression.Literal.Kind.NUMBER
                                && SMALL_INTEGER.matcher(literal.text()).matches()));
    }
}
