package io.driftscope.question;

import io.driftscope.duckdb.Sql;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** A filter that a picker can build, and can read back from its SQL. */
public sealed interface FilterForm {
    /** The column, as SQL. */
    String column();

    String sql();

    /** Keeps the rows with one of the values or, if {@code excluded}, all the others, NULL included. */
    record Values(String column, List<Optional<String>> values, boolean quoted, boolean excluded)
            implements FilterForm {
        @Override
        public String sql() {
            List<String> literals = values.stream()
                    .flatMap(Optional::stream)
                    .map(value -> quoted ? Sql.string(value) : value)
                    .toList();
            boolean listsNull = literals.size() < values.size();
            if (literals.isEmpty()) {
                return column + (excluded ? " IS NOT NULL" : " IS NULL");
            }
            String test = literals.size() == 1
                    ? column + (excluded ? " <> " : " = ") + literals.get(0)
                    : column + (excluded ? " NOT IN (" : " IN (") + String.join(", ", literals) + ")";
            return listsNull == excluded ? test : test + " OR " + column + " IS NULL";
        }
    }

    /** Both ends are included, and one may be open. A timestamp's day is that in the question's time zone. */
    record Days(String column, boolean isTimestamp, Optional<LocalDate> first, Optional<LocalDate> last)
            implements FilterForm {
        @Override
        public String sql() {
            return range(
                    isTimestamp ? Sql.cast(column, "DATE") : column, first.map(Days::literal), last.map(Days::literal));
        }

        private static String literal(LocalDate day) {
            return "DATE '" + day + "'";
        }
    }

    /** Both ends are included, and one may be open. */
    record Amounts(String column, Optional<BigDecimal> least, Optional<BigDecimal> most) implements FilterForm {
        @Override
        public String sql() {
            return range(column, least.map(BigDecimal::toPlainString), most.map(BigDecimal::toPlainString));
        }
    }

    private static String range(String value, Optional<String> low, Optional<String> high) {
        if (low.isPresent() && high.isPresent()) {
            return low.equals(high)
                    ? value + " = " + low.get()
                    : value + " BETWEEN " + low.get() + " AND " + high.get();
        }
        return low.map(end -> value + " >= " + end).orElseGet(() -> value + " <= " + high.orElseThrow());
    }
}
