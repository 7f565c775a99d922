package io.driftscope.compute.metric;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Groups by the size of one metric's change, with the long tail folded.
 *
 * @param others the folded groups as one; it has values only where the metric adds up
 */
public record Ranking(List<Group> top, int folded, Optional<Group> others) {
    /** A tail of one group is shown and not folded, as that takes no more room. */
    public static Ranking of(MetricDiff diff, int metric, int limit) {
        record Sized(Group group, double size, double level) {}
        List<Group> ranked = diff.groups().stream()
                .map(group -> new Sized(group, group.change(metric).size(), level(group.change(metric))))
                .sorted(Comparator.comparingDouble(Sized::size)
                        .thenComparingDouble(Sized::level)
                        .reversed())
                .map(Sized::group)
                .toList();
        if (ranked.size() - 1 <= limit) {
            return new Ranking(ranked, 0, Optional.empty());
        }
        List<Group> tail = ranked.subList(limit, ranked.size());
        List<Change> sums = IntStream.range(0, diff.measures().size())
                .mapToObj(index -> diff.measures().get(index).additive()
                        ? new Change(
                                sum(tail, index, Change::before),
                                sum(tail, index, Change::after),
                                sum(tail, index, Change::delta))
                        : new Change(null, null, null))
                .toList();
        return new Ranking(
                List.copyOf(ranked.subList(0, limit)),
                tail.size(),
                Optional.of(new Group(List.of(), true, true, sums)));
    }

    private static double level(Change change) {
        return Change.number(change.after())
                .map(value -> value.abs().doubleValue())
                .orElse(0.0);
    }

    private interface Part {
        @Nullable
        String of(Change change);
    }

    private static @Nullable String sum(List<Group> groups, int metric, Part part) {
        BigDecimal total = null;
        for (Group group : groups) {
            String text = part.of(group.change(metric));
            if (text != null) {
                Optional<BigDecimal> value = Change.number(text);
                if (value.isEmpty()) {
                    return "nan";
                }
                total = total == null ? value.get() : total.add(value.get());
            }
        }
        return total == null ? null : total.toPlainString();
    }
}
