package io.driftscope.report.findings;

import io.driftscope.findings.Effect;
import io.driftscope.findings.Finding;
import io.driftscope.findings.daily.DailyMetric;
import io.driftscope.report.AxisFigures;
import io.driftscope.report.Figures;
import io.driftscope.report.Moments;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** The words on a chart of a metric by day. */
public record DailyText(DailyMetric daily, FindingsText report) {
    private static final MathContext ROUGH = new MathContext(3);

    public String title() {
        return daily.days().stream().anyMatch(day -> day.usual().isPresent())
                ? "Each day at B, against its usual range"
                : "Each day at B";
    }

    /** The findings that mark a day, in the order of the report. */
    public List<Finding> findings() {
        return report.report().findings().stream()
                .filter(finding ->
                        daily.days().stream().anyMatch(day -> day.finding().equals(Optional.of(finding))))
                .toList();
    }

    /** What stands over a finding's days: its effect where that is the gap which is drawn, and otherwise its label. */
    public String mark(Finding finding) {
        FindingText text = report.of(finding);
        boolean hasGap = daily.days().stream()
                .anyMatch(day -> day.finding().equals(Optional.of(finding))
                        && day.withoutFinding().isPresent());
        return text.effect()
                .filter(effect ->
                        hasGap && finding.effect().flatMap(Effect::atA).isEmpty())
                .orElse(text.label());
    }

    /** With the year where the chart spans more than a few months. */
    public String date(LocalDate day) {
        boolean isLong = daily.days().get(0).date().plusMonths(10).isBefore(last());
        return DateTimeFormatter.ofPattern(isLong ? "MMM ''uu" : "d MMM", Locale.ENGLISH)
                .format(day);
    }

    /** The figures of one day. */
    public String day(DailyMetric.Day day) {
        List<String> parts = new ArrayList<>();
        parts.add(DateTimeFormatter.ofPattern("EEE d MMM uuuu", Locale.ENGLISH).format(day.date()) + ": "
                + Figures.value(day.change().after(), daily.measure()));
        if (day.inA() && day.change().moved()) {
            parts.add("at A " + Figures.value(day.change().before(), daily.measure()));
        }
        day.usual().ifPresent(range -> {
            DoubleFunction<String> figure = axis(range.low(), range.high());
            parts.add("usually " + figure.apply(range.low()) + " to " + figure.apply(range.high()));
        });
        day.finding().ifPresent(finding -> parts.add(report.of(finding).label()));
        return String.join(" · ", parts);
    }

    /** The whole chart, for a screen reader. */
    public String summary() {
        return daily.measure().label() + " by " + daily.eventTime() + ", "
                + Moments.range(daily.days().get(0).date(), last())
                + daily.days().stream()
                        .filter(day -> day.finding().isPresent())
                        .findFirst()
                        .map(day -> ". " + day(day))
                        .orElse("");
    }

    /** Short figures for values between these two. */
    public DoubleFunction<String> axis(double low, double high) {
        return daily.measure().display().isPercent()
                ? value -> Figures.percent(Optional.of(BigDecimal.valueOf(value).round(ROUGH)))
                : AxisFigures.within(low, high);
    }

    private LocalDate last() {
        return daily.days().get(daily.days().size() - 1).date();
    }
}
