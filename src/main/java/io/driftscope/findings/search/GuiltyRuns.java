package io.driftscope.findings.search;

import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.profile.ChangeTables;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.Workspace;
import io.driftscope.timeline.Run;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the runs behind a suspect. Where a load is an hour or a day of runs, it looks into the first for where it began. */
final class GuiltyRuns {
    /** A run begins the finding if it has this share of the rows that the worst run has. Fewer are the usual strays. */
    private static final double BEGINS = 0.3;
    /** A step is clear if it explains this many times the variance of one run, which is four standard errors. */
    private static final double CLEAR_STEP = 16;

    private GuiltyRuns() {}

    static List<Run> of(TableHistory history, Suspect suspect) {
        List<Run> all = suspect.loads().stream()
                .flatMap(load -> load.runs().stream())
                .distinct()
                .toList();
        List<Run> first = suspect.first().runs();
        if (first.size() == 1 || suspect.affected() == Suspect.Affected.TABLE) {
            return suspect.code() == FindingCode.STALE && first.size() > 1
                    ? all.subList(all.size() - 1, all.size())
                    : all;
        }
        List<Load> single = IntStream.range(0, first.size())
                .mapToObj(index -> {
                    Run run = first.get(index);
                    return new Load(
                            index,
                            List.of(run),
                            run.start().whole(),
                            run.end().whole(),
                            run.time(),
                            Optional.empty(),
                            false);
                })
                .toList();
        ChangeTables changes = new ChangeTables(history.workspace(), history.rows(), history.shape(), Map.of());
        double[] sizes = new double[first.size()];
        history.workspace()
                .query(
                        "SELECT _load, " + size(suspect) + " "
                                + suspect.rows().in(single).sampled(changes) + " GROUP BY 1",
                        row -> sizes[row.getInt(1)] = Workspace.numberOrZero(row, 2));
        int began = suspect.affected() == Suspect.Affected.ABSENT_ROWS
                        || (suspect.detail() instanceof Detail.Factor factor && !factor.exact())
                ? step(sizes)
                : IntStream.range(0, sizes.length)
                        .filter(run -> sizes[run]
                                >= BEGINS * Arrays.stream(sizes).max().orElse(0))
                        .findFirst()
                        .orElse(0);
        boolean isOneLoad = suspect.loads().size() == 1
                && !suspect.isAboutValues()
                && suspect.affected() != Suspect.Affected.ABSENT_ROWS;
        return IntStream.range(began, all.size())
                .filter(run -> !isOneLoad || run == began || sizes[run] > 0)
                .mapToObj(all::get)
                .toList();
    }

    /** Something that steps down where the finding begins, for one that has rows in every run or in none. */
    private static String size(Suspect suspect) {
        return suspect.detail() instanceof Detail.Factor factor && !factor.exact()
                ? "avg(ln(nullif(abs(" + Slots.finite(suspect.columns().get(0).slot()) + "), 0))) * "
                        + (Math.abs(factor.factor()) > 1 ? -1 : 1)
                : "count(*)";
    }

    /** The position after which the values are lowest against those before, or 0 if they never clearly fall. */
    private static int step(double[] values) {
        double mean = Arrays.stream(values).average().orElse(0);
        double squares = Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .sum();
        int count = values.length;
        int best = 0;
        double explained = 0;
        double sum = 0;
        for (int before = 1; before < count; before++) {
            sum += values[before - 1] - mean;
            double gain = sum * sum * count / before / (count - before);
            if (sum > 0 && gain > explained) {
                explained = gain;
                best = before;
            }
        }
        // The noise is what the step leaves unexplained. Measured with the step, it would hide any among a few runs.
        return count > 2 && explained * (count - 2) > CLEAR_STEP * (squares - explained) ? best : 0;
    }
}
