package io.driftscope.ui.deltas;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.MetricDiff;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * How the table of deltas is sorted.
 *
 * @param dimension which one, when sorting by key
 */
record GroupOrder(By by, int dimension, boolean descending) {
    static final GroupOrder LARGEST_CHANGE = new GroupOrder(By.SIZE, 0, true);

    enum By {
        KEY,
        BEFORE,
        AFTER,
        DELTA,
        RELATIVE,
        SIZE
    }

    /** Groups without a value come last, whichever the direction. */
    List<Group> sort(List<Group> groups, MetricDiff diff, int metric) {
        if (by == By.KEY && !diff.dimensions().get(dimension).type().isNumber()) {
            return sort(
                    groups, group -> Optional.ofNullable(group.key().get(dimension)), String.CASE_INSENSITIVE_ORDER);
        }
        return sort(groups, group -> number(group, metric), Comparator.<BigDecimal>naturalOrder());
    }

    private Optional<BigDecimal> number(Group group, int metric) {
        Change change = group.change(metric);
        return switch (by) {
            case KEY -> Change.number(group.key().get(dimension));
            case BEFORE -> Change.number(change.before());
            case AFTER -> Change.number(change.after());
            case DELTA -> change.amount();
            case RELATIVE -> change.relative();
            case SIZE -> Optional.of(BigDecimal.valueOf(Math.min(Double.MAX_VALUE, change.size())));
        };
    }

    private <K> List<Group> sort(List<Group> groups, Function<Group, Optional<K>> key, Comparator<K> ascending) {
        record Keyed<V>(Group group, Optional<V> key) {}
        Comparator<K> direction = descending ? ascending.reversed() : ascending;
        return groups.stream()
                .map(group -> new Keyed<>(group, key.apply(group)))
                .sorted((left, right) -> left.key().isPresent() && right.key().isPresent()
                        ? direction.compare(left.key().get(), right.key().get())
                        : Boolean.compare(left.key().isEmpty(), right.key().isEmpty()))
                .map(Keyed::group)
                .toList();
    }
}
