package io.driftscope.engine.sql;

import io.driftscope.question.Expression;
import java.util.List;
import java.util.Optional;

/**
 * Whole rows of two versions, both on B's columns, with a question about them.
 *
 * @param key pairs a removed row with an added one; may be empty
 * @param compared the other columns that count, with structs taken apart
 * @param eventDay the day by which an insert counts as late
 */
public record TypedRows(TypedQuestion question, List<Value> key, List<Value> compared, Optional<Expression> eventDay) {
    public record Value(String name, Expression expression) {}
}
