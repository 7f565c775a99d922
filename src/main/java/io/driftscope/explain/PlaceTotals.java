package io.driftscope.explain;

import io.driftscope.compute.changes.Cause;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the changed rows of a place add up to, on either side.
 *
 * @param before one amount for each part of the metric
 * @param cause the one with the most rows
 */
public record PlaceTotals(
        long rows,
        long rowsBefore,
        long rowsAfter,
        List<BigDecimal> before,
        List<BigDecimal> after,
        Optional<Cause> cause,
        boolean hasOneCause,
        Optional<Contribution.DayRange> days) {
    /** Each side of a change counts if it is in the place. */
    public static PlaceTotals of(List<ChangeTotals.Cell> cells, Predicate<List<@Nullable String>> place, int parts) {
        List<BigDecimal> before = new ArrayList<>(Collections.nCopies(parts, BigDecimal.ZERO));
        List<BigDecimal> after = new ArrayList<>(before);
        Map<Cause, Long> rowsByCause = new EnumMap<>(Cause.class);
        List<Contribution.DayRange> days = new ArrayList<>();
        long rowsBefore = 0;
        long rowsAfter = 0;
        for (ChangeTotals.Cell cell : cells) {
            boolean was = add(cell.before(), place, before);
            boolean is = add(cell.after(), place, after);
            rowsBefore += was ? cell.rows() : 0;
            rowsAfter += is ? cell.rows() : 0;
            if (was || is) {
                rowsByCause.merge(cell.cause(), cell.rows(), Long::sum);
                cell.days().ifPresent(days::add);
            }
        }
        return new PlaceTotals(
                rowsByCause.values().stream().mapToLong(Long::longValue).sum(),
                rowsBefore,
                rowsAfter,
                List.copyOf(before),
                List.copyOf(after),
                rowsByCause.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey),
                rowsByCause.size() == 1,
                days.stream().reduce(Contribution.DayRange::span));
    }

    private static boolean add(
            Optional<ChangeTotals.Side> side, Predicate<List<@Nullable String>> place, List<BigDecimal> sums) {
        if (side.isEmpty() || !place.test(side.get().values())) {
            return false;
        }
        IntStream.range(0, sums.size())
                .forEach(i -> sums.set(i, sums.get(i).add(side.get().amounts().get(i))));
        return true;
    }

    BigDecimal delta(int part) {
        return after.get(part).subtract(before.get(part));
    }
}
