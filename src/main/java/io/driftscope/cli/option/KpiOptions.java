package io.driftscope.cli.option;

import io.driftscope.analysis.kpi.KpiTerms;
import io.driftscope.analysis.kpi.Periods;
import io.driftscope.task.UserException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that state a figure as its dashboard does. */
public final class KpiOptions {
    @Option(
            names = "--kpi",
            paramLabel = "NAME",
            description =
                    "A saved KPI of the table, in place of --metric. --by replaces its dimensions, and --where adds to its filters.")
    private @Nullable String name;

    @Option(
            names = "--period",
            paramLabel = "PERIODS",
            description =
                    "Show each metric's change between periods of the event time: week, month, or 'FIRST..LAST, FIRST..LAST' with the current one first.")
    private @Nullable String period;

    @Option(
            names = "--period-end",
            paramLabel = "DAY",
            description = "The last day of the week or month. Default: the day of B's commit.")
    private @Nullable String lastDay;

    @Option(
            names = "--number-format",
            paramLabel = "FORMAT",
            description = "How figures are shown to people, such as '$0.00M' or '+0.0%%'.")
    private @Nullable String format;

    boolean areGiven() {
        return name != null || period != null || format != null;
    }

    public KpiTerms terms(boolean hasMetric) {
        if (name != null && hasMetric) {
            throw new UserException("--kpi and --metric do not go together.", "A KPI has its own metric.");
        }
        return new KpiTerms(
                Optional.ofNullable(name),
                Optional.ofNullable(period),
                Optional.ofNullable(lastDay).map(Periods::day),
                Optional.ofNullable(format));
    }
}
