package io.driftscope.analysis;

import io.driftscope.analysis.kpi.Periods;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.daily.DailyMetric;
import io.driftscope.findings.daily.DailyMetricReader;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The use case of a metric by event day, which puts its findings in context. */
public record DailyAnalysis(TableSession session) {
    /**
     * A change between two periods has no value on a single day, so it is the metric beneath that is read.
     *
     * @param report the findings for this metric of this diff
     * @return empty if there is nothing to chart
     */
    public Optional<DailyMetric> of(MetricDiff diff, int metric, FindingsReport report, Progress progress) {
        Question asked = diff.question();
        Question daily = Periods.remove(asked);
        return new DailyMetricReader(
                        diff.comparison(),
                        daily.with(Question.Part.METRIC, List.of(daily.metrics().get(metric))),
                        report,
                        daily.equals(asked))
                .read(session, progress);
    }

    /** The question narrowed to one of the days that were read for it. */
    public static Question onDay(Question asked, DailyMetric daily, LocalDate day) {
        return Periods.remove(asked).with(Question.Part.FILTER, daily.filtersFor(day));
    }
}
