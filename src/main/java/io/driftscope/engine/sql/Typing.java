package io.driftscope.engine.sql;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.expression.TypeFamily;
import io.driftscope.question.Expression;
import org.jspecify.annotations.Nullable;

/** What DuckDB makes of the parts of a question on one side. A translation follows it, and not the engine's own rules. */
public interface Typing {
    SqlType typeOf(Expression expression);

    /** The value of a constant expression, as DuckDB writes it. */
    @Nullable
    String valueOf(Expression constant);

    boolean isAggregate(Expression expression);

    default TypeFamily familyOf(Expression expression) {
        return TypeFamily.of(typeOf(expression));
    }

    default boolean isConstant(Expression expression) {
        return expression.descendants().noneMatch(node -> node instanceof Expression.Variable || isAggregate(node));
    }
}
