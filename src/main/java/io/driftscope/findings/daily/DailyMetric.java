package io.driftscope.findings.daily;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.Finding;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A metric at B for each of the days around what was asked or found.
 *
 * @param days oldest first; at least two
 * @param dayTerm the event day, as a term of a question
 * @param filters those of the question that do not merely pick days
 */
public record DailyMetric(Measure measure, String eventTime, List<Day> days, String dayTerm, List<String> filters) {
    /** The filters of the question whose answer is one day's value. */
    public List<String> filtersFor(LocalDate day) {
        return Stream.concat(filters.stream(), Stream.of(DayQuery.within(dayTerm, new DayRange(day, day))))
                .toList();
    }

    /**
     * One event day.
     *
     * @param change the metric over the day's rows at A and at B
     * @param inA whether A already had rows of this day
     * @param asked whether the question's filters include the day. The others are there for comparison
     * @param finding the first that moves the metric and concerns this day
     * @param withoutFinding what the day's value would be without that finding, where its effect tells
     */
    public record Day(
            LocalDate date,
            Change change,
            boolean inA,
            boolean asked,
            Optional<UsualRange> usual,
            Optional<Finding> finding,
            Optional<BigDecimal> withoutFinding) {
        public Optional<BigDecimal> atB() {
            return Change.number(change.after());
        }

        public Optional<BigDecimal> atA() {
            return Change.number(change.before()).filter(value -> inA);
        }
    }

    /** Where a day's value is expected to lie. */
    public record UsualRange(double low, double high) {}
}
