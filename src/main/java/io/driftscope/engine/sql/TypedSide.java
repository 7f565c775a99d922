package io.driftscope.engine.sql;

import io.driftscope.question.Expression;
import io.driftscope.question.Term;
import io.driftscope.table.Version;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One version, and the way it reads a question's columns.
 *
 * @param schemaFrom the version itself, or the other side if this one is empty
 * @param inputs by the name of the variable that stands for the column in the question's terms
 */
public record TypedSide(
        Version version, Version schemaFrom, Map<String, Input> inputs, Typing typing, List<Joined> lookups) {
    /** A lookup. Its own side's variables are also among the inputs of the side that it is joined to, with no field there. */
    public record Joined(String alias, TypedSide side, Term on) {}

    /**
     * A column of the question.
     *
     * @param names the path by which a question names it on this side, or else on the other
     * @param fieldId empty where this side lacks the column
     * @param fallback its value where this side lacks it
     */
    public record Input(
            List<String> names,
            OptionalInt fieldId,
            @Nullable String fallback) {}

    /** The columns that an expression reads, by their variables. */
    public Map<Expression, Input> inputsOf(Expression expression) {
        Map<Expression, Input> found = new LinkedHashMap<>();
        expression.descendants().forEach(node -> {
            if (node instanceof Expression.Variable variable && inputs.containsKey(variable.name())) {
                found.put(node, inputs.get(variable.name()));
            }
        });
        return found;
    }
}
