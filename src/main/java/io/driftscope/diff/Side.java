package io.driftscope.diff;

import static java.util.Objects.requireNonNull;

import io.driftscope.catalog.Version;
import io.driftscope.duckdb.SqlType;
import io.driftscope.question.Expression;
import io.driftscope.scan.BoundColumn;
import java.util.List;
import java.util.Map;

/** One version, with the way it reads the question's columns and the types that the terms have there. */
record Side(Version version, List<BoundColumn> columns, Map<Expression, SqlType> types) {
    SqlType typeOf(Expression expression) {
        return requireNonNull(types.get(expression));
    }
}
