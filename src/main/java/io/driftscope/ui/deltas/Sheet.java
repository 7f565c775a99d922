package io.driftscope.ui.deltas;

import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.compute.metric.Ranking;
import io.driftscope.report.DiffGrid;
import io.driftscope.report.Grid;
import io.driftscope.ui.kit.DivergingBar;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A result, laid out for the chart and the table. Built off the FX thread, as it may have millions of groups. */
record Sheet(
        MetricDiff diff,
        int metric,
        Ranking ranking,
        List<Group> rows,
        DivergingBar.Scale scale,
        Optional<TimeSeries> series) {
    static Sheet of(MetricDiff diff, int metric, int limit, GroupOrder order) {
        Ranking bySize = Ranking.of(diff, metric, limit);
        Ranking ranking = new Ranking(order.sort(bySize.top(), diff, metric), bySize.folded(), bySize.others());
        List<Group> rows = diff.dimensions().isEmpty()
                ? List.of(diff.total())
                : Stream.concat(ranking.top().stream(), ranking.others().stream())
                        .toList();
        return new Sheet(
                diff,
                metric,
                ranking,
                rows,
                DivergingBar.Scale.of(
                        rows.stream().mapToDouble(group -> group.change(metric).signedSize())),
                TimeSeries.of(diff, metric));
    }

    Measure measure() {
        return diff.measures().get(metric);
    }

    boolean isOthers(Group group) {
        return group.key().isEmpty() && !diff.dimensions().isEmpty();
    }

    Grid grid() {
        return new DiffGrid(diff, List.of(metric)).forPeople(ranking);
    }
}
