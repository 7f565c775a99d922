package io.driftscope.analysis.kpi;

import io.driftscope.question.Question;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.task.UserException;
import java.time.LocalDate;
import java.util.Optional;

/**
 * What makes a question into a dashboard's figure: a saved KPI, periods to compare, and a number format.
 *
 * @param period as {@link Periods#parse} reads it
 * @param lastDay of a week or a month; by default the day of B
 */
public record KpiTerms(
        Optional<String> name, Optional<String> period, Optional<LocalDate> lastDay, Optional<String> format) {
    public static final KpiTerms NONE = named(Optional.empty());

    public static KpiTerms named(Optional<String> name) {
        return new KpiTerms(name, Optional.empty(), Optional.empty(), Optional.empty());
    }

    public Optional<Kpi> saved(Settings settings, OpenTable table) {
        return name.map(wanted -> KpiSettings.require(settings, table, wanted));
    }

    /** The typed dimensions replace the KPI's, and the typed filters add to its own. */
    public Question apply(Question typed, Comparison comparison, Optional<String> eventTime, Settings settings) {
        Optional<Kpi> kpi = saved(settings, comparison.b().table()).map(found -> found.withEventTime(eventTime));
        lastDay.ifPresent(day -> requireWeekOrMonth(period.or(() -> kpi.flatMap(Kpi::period)), day));
        Question plain = kpi.map(found -> found.question(comparison, settings, typed.zone(), lastDay)
                        .refinedBy(typed))
                .orElse(typed);
        Question compared = period.map(text -> Periods.parse(
                                text, lastDay.orElseGet(() -> Periods.dayOf(comparison, typed.zone())))
                        .apply(
                                plain,
                                Periods.eventTime(
                                        comparison,
                                        settings,
                                        kpi.flatMap(Kpi::eventTime).or(() -> eventTime))))
                .orElse(plain);
        return format.isEmpty() ? compared : MetricDefinition.mapAll(compared, metric -> metric.shownAs(format));
    }

    private static void requireWeekOrMonth(Optional<String> period, LocalDate lastDay) {
        if (period.filter(text -> Periods.parse(text, lastDay).kind() != Periods.Kind.RANGES)
                .isEmpty()) {
            throw new UserException(
                    "--period-end sets the last day of a week or a month, and this question compares neither.",
                    "Add --period week or --period month, or leave --period-end out.");
        }
    }
}
