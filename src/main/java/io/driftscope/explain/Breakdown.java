package io.driftscope.explain;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Dimension;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.MetricDiff;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * One metric's change along one dimension.
 *
 * @param diff has the metric first and the count of rows second
 * @param concentration from 0, where each value moved in step with its size, to 1, where one tiny value has all the change
 */
public record Breakdown(MetricDiff diff, double concentration) {
    static Breakdown of(MetricDiff diff) {
        ToDoubleFunction<Group> movement = diff.measures().get(0).absentIsZero()
                ? group -> group.change(0).size()
                // A small group's average swings easily, and moves the whole but little.
                : group -> group.change(0).size() * rows(group);
        double allMovement = diff.groups().stream().mapToDouble(movement).sum();
        double allRows = diff.groups().stream().mapToDouble(Breakdown::rows).sum();
        double concentration = allMovement == 0 || !Double.isFinite(allMovement)
                ? 0
                : diff.groups().stream()
                        .mapToDouble(group -> movement.applyAsDouble(group) / allMovement - rows(group) / allRows)
                        .max()
                        .orElse(0);
        return new Breakdown(diff, concentration);
    }

    private static double rows(Group group) {
        Change count = group.change(1);
        return Stream.of(Change.number(count.before()), Change.number(count.after()))
                .flatMap(Optional::stream)
                .mapToDouble(BigDecimal::doubleValue)
                .max()
                .orElse(0);
    }

    public Dimension dimension() {
        return diff.dimensions().get(0);
    }
}
