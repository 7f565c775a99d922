package io.driftscope.explain;

import static java.util.stream.Collectors.groupingBy;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.MetricDiff;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A ratio's change as two parts that add up to it: the groups' weights shifting, and their own ratios moving. Each is
 * taken at the midpoint of the other, so neither is favoured.
 *
 * @param dimensions the labels of what the groups are made by
 */
public record MixAndRate(List<String> dimensions, BigDecimal mix, BigDecimal rate) {
    private static final double NOISE = 1e-12;

    /** By the question's dimensions, or else by those of the best segment, or else by the likeliest one. */
    public static Optional<MixAndRate> byLikeliestDimensions(
            Change ratio, MetricDiff totals, MetricDiff table, List<Contribution> contributions) {
        if (!totals.dimensions().isEmpty()) {
            return of(
                    ratio,
                    totals,
                    IntStream.range(0, totals.dimensions().size()).boxed().toList());
        }
        return of(
                ratio,
                table,
                contributions.stream()
                        .map(Contribution::place)
                        .filter(Place::isSegment)
                        .findFirst()
                        .map(place -> place.conditions().stream()
                                .map(condition -> table.dimensions().indexOf(condition.dimension()))
                                .toList())
                        .orElse(table.dimensions().isEmpty() ? List.of() : List.of(0)));
    }

    /** The diff has the numerator first and the denominator second. Its groups are merged by some of its dimensions. */
    static Optional<MixAndRate> of(Change ratio, MetricDiff parts, List<Integer> dimensions) {
        double allBefore = before(parts.total(), 1);
        double allAfter = after(parts.total(), 1);
        if (ratio.amount().isEmpty() || dimensions.isEmpty() || allBefore == 0 || allAfter == 0) {
            return Optional.empty();
        }
        Map<List<@Nullable String>, List<Group>> merged = parts.groups().stream()
                .collect(groupingBy(
                        group -> dimensions.stream()
                                .<@Nullable String>map(group.key()::get)
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        double mix = 0;
        for (List<Group> groups : merged.values()) {
            double weightBefore =
                    groups.stream().mapToDouble(group -> before(group, 1)).sum();
            double weightAfter =
                    groups.stream().mapToDouble(group -> after(group, 1)).sum();
            // A group that one side lacks has one ratio only, and so is all mix.
            double level = DoubleStream.of(
                            groups.stream()
                                            .mapToDouble(group -> before(group, 0))
                                            .sum()
                                    / weightBefore,
                            groups.stream()
                                            .mapToDouble(group -> after(group, 0))
                                            .sum()
                                    / weightAfter)
                    .filter(Double::isFinite)
                    .average()
                    .orElse(0);
            mix += level * ((weightAfter / allAfter) - (weightBefore / allBefore));
        }
        BigDecimal delta = ratio.amount().get();
        double noise = NOISE * Math.abs(before(parts.total(), 0) / allBefore);
        BigDecimal exactMix = !Double.isFinite(mix) || Math.abs(mix) <= noise
                ? BigDecimal.ZERO
                : Math.abs(delta.doubleValue() - mix) <= noise ? delta : BigDecimal.valueOf(mix);
        return Optional.of(new MixAndRate(
                dimensions.stream()
                        .map(index -> parts.dimensions().get(index).label())
                        .toList(),
                exactMix,
                delta.subtract(exactMix)));
    }

    public static double before(Group group, int metric) {
        return Change.number(group.change(metric).before())
                .map(BigDecimal::doubleValue)
                .orElse(0.0);
    }

    public static double after(Group group, int metric) {
        return Change.number(group.change(metric).after())
                .map(BigDecimal::doubleValue)
                .orElse(0.0);
    }
}
