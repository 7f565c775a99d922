package io.driftscope.explain;

import io.driftscope.compute.Cost;
import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Change;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changed rows of a question, added up in two ways.
 *
 * @param all the changes in the whole table, whatever the filter
 * @param repeatedKeys how many changed keys occur more than once on a side
 */
public record ChangeTotals(
        List<GroupSum> groups,
        List<Cell> cells,
        long all,
        long repeatedKeys,
        Optional<LocalDate> latestDayInA,
        Map<LocalDate, Long> lateByDay,
        Cost cost) {
    /** How an event day relates to the latest one in A. */
    enum Day {
        UNDATED,
        KNOWN,
        NEW
    }

    /**
     * What one cause did to one of the question's groups.
     *
     * @param amounts one for each part of the metric
     */
    record GroupSum(List<@Nullable String> key, Cause cause, Day day, long rows, List<BigDecimal> amounts) {}

    /** The values of the searched dimensions on one side of some changes, and the parts of the metric there. */
    record Side(List<@Nullable String> values, List<BigDecimal> amounts) {}

    /**
     * Changes that agree in their cause and in the searched dimensions. A side outside the filter is absent.
     *
     * @param matters whether they affect the metric or its groups
     */
    public record Cell(
            Cause cause,
            Optional<Side> before,
            Optional<Side> after,
            boolean matters,
            long rows,
            Optional<Contribution.DayRange> days) {
        /** An updated row is covered when both of its sides are. */
        boolean isIn(Predicate<List<@Nullable String>> place) {
            return Stream.of(before, after)
                    .flatMap(Optional::stream)
                    .map(Side::values)
                    .allMatch(place);
        }
    }

    /** Reads sums from a query's result. A sum that is NULL or not finite counts as zero. */
    static List<BigDecimal> amounts(List<@Nullable String> sums) {
        return List.copyOf(sums.stream()
                .map(sum -> Change.number(sum).orElse(BigDecimal.ZERO))
                .toList());
    }
}
