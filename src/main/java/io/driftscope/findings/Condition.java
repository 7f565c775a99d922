package io.driftscope.findings;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One condition of a finding's segment. */
public sealed interface Condition {
    TableColumn column();

    /** SQL for the test, given SQL for the column's value. It may be NULL where it does not hold. */
    String on(String value);

    /** The column has one of a few values, given as text. NULL may be among them. */
    record OneOf(TableColumn column, List<@Nullable String> values) implements Condition {
        public static OneOf of(TableColumn column, @Nullable String value) {
            return new OneOf(column, Collections.singletonList(value));
        }

        @Override
        public String on(String value) {
            List<String> literals = values.stream()
                    .flatMap(text -> Optional.ofNullable(text).map(column::literal).stream())
                    .toList();
            if (literals.isEmpty()) {
                return value + " IS NULL";
            }
            String test = value
                    + (literals.size() == 1 ? " = " + literals.get(0) : " IN (" + String.join(", ", literals) + ")");
            return literals.size() == values.size() ? test : "(" + test + " OR " + value + " IS NULL)";
        }
    }

    /**
     * A number is at least, or at most, a limit.
     *
     * @param orNull whether rows without a value belong too, as a filter on the column drops those as well
     */
    record Limit(TableColumn column, boolean isMinimum, String limit, boolean orNull) implements Condition {
        @Override
        public String on(String value) {
            String test = value + (isMinimum ? " >= " : " <= ") + column.literal(limit);
            return orNull ? "(" + test + " OR " + value + " IS NULL)" : test;
        }
    }

    /** A timestamp lies in the part of its day from one full hour up to, but not including, another. */
    record Hours(TableColumn column, int from, int before) implements Condition {
        @Override
        public String on(String value) {
            return "hour(" + value + ") BETWEEN " + from + " AND " + (before - 1);
        }
    }
}
