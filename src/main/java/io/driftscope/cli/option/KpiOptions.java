package io.driftscope.cli.option;

import io.driftscope.analysis.kpi.Kpi;
import io.driftscope.analysis.kpi.KpiSettings;
import io.driftscope.analysis.kpi.MetricText;
import io.driftscope.analysis.kpi.Periods;
import io.driftscope.question.Question;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.task.UserException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Supplier;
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

    public Optional<Kpi> saved(OpenTable table, Supplier<Settings> settings) {
        return Optional.ofNullable(name).map(wanted -> KpiSettings.require(settings.get(), table, wanted));
    }

    public Question apply(
            Question typed,
            boolean hasMetric,
            Comparison comparison,
            Optional<String> eventTime,
            Supplier<Settings> settings) {
        if (name != null && hasMetric) {
            throw new UserException("--kpi and --metric do not go together.", "A KPI has its own metric.");
        }
        Optional<LocalDate> end = Optional.ofNullable(lastDay).map(Periods::day);
        Optional<Kpi> kpi = saved(comparison.b().table(), settings).map(found -> found.withEventTime(eventTime));
        if (end.isPresent()
                && Optional.ofNullable(period)
                        .or(() -> kpi.flatMap(Kpi::period))
                        .filter(text -> Periods.parse(text, end.get()).kind() != Periods.Kind.RANGES)
                        .isEmpty()) {
            throw new UserException(
                    "--period-end sets the last day of a week or a month, and this question compares neither.",
                    "Add --period week or --period month, or leave --period-end out.");
        }
        Question question = kpi.map(found -> found.question(comparison, settings.get(), typed.zone(), end))
                .map(saved -> saved.refinedBy(typed))
                .orElse(typed);
        if (period != null) {
            question = Periods.parse(period, end.orElseGet(() -> Periods.dayOf(comparison, typed.zone())))
                    .apply(
                            question,
                            Periods.eventTime(
                                    comparison,
                                    settings.get(),
                                    kpi.flatMap(Kpi::eventTime).or(() -> eventTime)));
        }
        return format == null
                ? question
                : question.with(
                        Question.Part.METRIC,
                        question.metrics().stream()
                                .map(metric -> MetricText.of(metric)
                                        .shownAs(Optional.ofNullable(format))
                                        .toString())
                                .toList());
    }
}
