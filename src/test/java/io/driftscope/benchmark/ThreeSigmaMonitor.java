package io.driftscope.benchmark;

import io.driftscope.testing.planted.EventRow;
import io.driftscope.testing.planted.PlantedTable;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The usual monitor: it alerts when a run's change in the row count, or in the sum, is three deviations from the earlier runs' mean. */
final class ThreeSigmaMonitor {
    private static final double MAX_DEVIATIONS = 3;

    private ThreeSigmaMonitor() {}

    /** The times of the runs after A that raise an alert. */
    static Set<Instant> alerts(PlantedTable table) {
        List<PlantedTable.State> states = table.states();
        List<ToDoubleFunction<List<EventRow>>> metrics =
                List.of(List::size, rows -> EventRow.amountOf(rows).doubleValue());
        Set<Instant> alerts = new HashSet<>();
        for (ToDoubleFunction<List<EventRow>> metric : metrics) {
            double[] totals = states.stream()
                    .map(PlantedTable.State::rows)
                    .mapToDouble(metric)
                    .toArray();
            // The first run is left out, as it may be a backfill.
            double[] changes = IntStream.range(1, totals.length)
                    .mapToDouble(run -> totals[run] - totals[run - 1])
                    .toArray();
            for (int run = 1; run < totals.length; run++) {
                if (states.get(run).time().isAfter(table.a().time())
                        && isOutlier(changes[run - 1], Arrays.copyOf(changes, run - 1))) {
                    alerts.add(states.get(run).time());
                }
            }
        }
        return alerts;
    }

    private static boolean isOutlier(double value, double[] earlier) {
        double mean = Arrays.stream(earlier).average().orElseThrow();
        double variance = Arrays.stream(earlier)
                        .map(each -> (each - mean) * (each - mean))
                        .sum()
                / (earlier.length - 1);
        return Math.abs(value - mean) > MAX_DEVIATIONS * Math.sqrt(variance);
    }
}
