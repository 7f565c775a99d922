package io.driftscope.findings.daily;

import static java.util.Objects.requireNonNull;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.findings.Course;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.Effect;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.detect.Usual;
import io.driftscope.question.Question;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a metric by event day, and chooses the days to show. */
public final class DailyMetricReader {
    /** Three weeks show a weekly rhythm, and five still leave each bar wide enough to see. */
    private static final int MIN_SHOWN = 21;

    private static final int MAX_SHOWN = 35;

    /** So many days are shown after those of interest, and at most so many are judged against the days before them. */
    private static final int WEEK = 7;

    private static final int MAX_USUAL_DAYS = 35;

    private final Comparison comparison;
    private final Question question;
    private final FindingsReport report;
    private final boolean effectsApply;

    /**
     * @param question has one metric
     * @param effectsApply whether the findings' effects are on this very metric, and not on one derived from it
     */
    public DailyMetricReader(Comparison comparison, Question question, FindingsReport report, boolean effectsApply) {
        this.comparison = comparison;
        this.question = question;
        this.report = report;
        this.effectsApply = effectsApply;
    }

    /** Empty without an event time, for a metric that is no number, and where fewer than two days have a value. */
    public Optional<DailyMetric> read(TableSession session, Progress progress) {
        return report.roles()
                .flatMap(FindingsReport.Roles::eventTime)
                .flatMap(name -> new ColumnRoles(comparison.schemaB())
                        .columns().stream()
                                .filter(column -> column.name().equals(name))
                                .findFirst())
                .flatMap(time -> read(session, time, progress));
    }

    private Optional<DailyMetric> read(TableSession session, ColumnRoles.Column time, Progress progress) {
        DayQuery query = new DayQuery(comparison, question, time);
        // Aggregates may have a row a month, and are small. Of events, only the days that are needed are read.
        Optional<DayRange> window = (query.hasTimeFilter() ? query.namedDays() : daysOfInterest())
                .filter(days -> report.roles().orElseThrow().form() == TableForm.EVENTS)
                .map(days -> new DayRange(
                        days.first().minusDays(MAX_USUAL_DAYS + WEEK),
                        days.last().plusDays(WEEK)));
        DayQuery.Answer answer = query.run(session, window, progress);
        if (!answer.measure().isNumber() || answer.days().isEmpty()) {
            return Optional.empty();
        }
        NavigableMap<LocalDate, DayQuery.DayGroup> groups = answer.days();
        List<LocalDate> shown = shownDays(groups, focus(groups));
        if (shown.stream()
                        .flatMap(day -> Stream.ofNullable(groups.get(day)))
                        .filter(group -> Change.number(group.change().after()).isPresent())
                        .count()
                < 2) {
            return Optional.empty();
        }
        NavigableMap<LocalDate, Double> earlier = earlierValues(groups, shown);
        Optional<UsualDays> usual = UsualDays.of(earlier);
        List<DailyMetric.Day> days = shown.stream()
                .map(date -> day(date, answer, usual.map(known -> known.on(date))))
                .toList();
        return Optional.of(new DailyMetric(answer.measure(), time.name(), days, query.dayTerm(), answer.filters()));
    }

    /** The days of the first finding that has any, with the days that B brought. */
    private Optional<DayRange> daysOfInterest() {
        return Stream.concat(foundDays().stream(), report.routine().flatMap(FindingsReport.Routine::newDays).stream())
                .reduce(DayRange::span);
    }

    private Optional<DayRange> foundDays() {
        return report.findings().stream()
                .flatMap(finding -> finding.days().stream())
                .findFirst();
    }

    /** The days that must be in sight. Days after B was committed are strays, unless the table has no others. */
    private DayRange focus(NavigableMap<LocalDate, DayQuery.DayGroup> groups) {
        List<LocalDate> asked = groups.keySet().stream()
                .filter(day -> requireNonNull(groups.get(day)).asked())
                .toList();
        if (!asked.isEmpty() && asked.size() < groups.size()) {
            return new DayRange(asked.get(0), asked.get(asked.size() - 1));
        }
        LocalDate last = comparison
                .b()
                .committed()
                .map(time -> groups.floorKey(LocalDate.ofInstant(time, question.zone())))
                .orElseGet(groups::lastKey);
        return daysOfInterest()
                .filter(days -> days.length() <= MAX_SHOWN)
                .or(this::foundDays)
                .orElseGet(() -> new DayRange(last, last));
    }

    /** Where the table has rows nearly every day, a day without any is shown too. */
    private List<LocalDate> shownDays(NavigableMap<LocalDate, DayQuery.DayGroup> groups, DayRange focus) {
        LocalDate end = Stream.ofNullable(groups.floorKey(focus.last().plusDays(WEEK)))
                .filter(day -> day.isAfter(focus.last()))
                .findFirst()
                .orElse(focus.last());
        List<LocalDate> known = groups.headMap(end, true).descendingKeySet().stream()
                .limit(MAX_SHOWN)
                .toList();
        boolean isDaily = Usual.median(IntStream.range(1, known.size())
                        .mapToDouble(index -> ChronoUnit.DAYS.between(known.get(index), known.get(index - 1))))
                == 1;
        List<LocalDate> newestFirst = isDaily
                ? Stream.iterate(end, day -> !day.isBefore(groups.firstKey()), day -> day.minusDays(1))
                        .limit(MAX_SHOWN)
                        .toList()
                : known;
        long wanted =
                newestFirst.stream().filter(day -> !day.isBefore(focus.first())).count() + WEEK;
        return newestFirst.stream()
                .limit(Math.max(MIN_SHOWN, wanted))
                .sorted()
                .dropWhile(day -> !groups.containsKey(day) && findingOn(day).isEmpty())
                .toList();
    }

    /** The days before those that B brought. One that a finding changed after A counts as it was at A. */
    private NavigableMap<LocalDate, Double> earlierValues(
            NavigableMap<LocalDate, DayQuery.DayGroup> groups, List<LocalDate> shown) {
        int firstJudged = Math.max(shown.size() - WEEK, Math.min(UsualDays.MIN_DAYS, shown.size() - 1));
        LocalDate cut = shown.stream()
                .skip(firstJudged)
                .filter(day -> Stream.ofNullable(groups.get(day)).noneMatch(DayQuery.DayGroup::inA))
                .findFirst()
                .orElse(shown.get(shown.size() - 1));
        NavigableMap<LocalDate, Double> values = new TreeMap<>();
        groups.headMap(cut, false).forEach((day, group) -> {
            Optional<Finding> finding =
                    findingOn(day).filter(found -> found.course().state() != Course.State.REPAIRED);
            if (finding.filter(Finding::precedesA).isEmpty()) {
                Change.number(
                                finding.isPresent()
                                        ? group.change().before()
                                        : group.change().after())
                        .ifPresent(value -> values.put(day, value.doubleValue()));
            }
        });
        while (values.size() > MAX_USUAL_DAYS) {
            values.pollFirstEntry();
        }
        return values;
    }

    private DailyMetric.Day day(LocalDate date, DayQuery.Answer answer, Optional<DailyMetric.UsualRange> usual) {
        Measure measure = answer.measure();
        Optional<DayQuery.DayGroup> group = Optional.ofNullable(answer.days().get(date));
        Change found = group.map(DayQuery.DayGroup::change).orElse(new Change(null, null, null));
        Change change =
                found.after() == null && measure.absentIsZero() ? Change.between(found.before(), "0", measure) : found;
        boolean asked = group.map(DayQuery.DayGroup::asked)
                .orElseGet(() -> answer.days().values().stream().allMatch(DayQuery.DayGroup::asked));
        Optional<Finding> finding = findingOn(date);
        return new DailyMetric.Day(
                date,
                change,
                group.filter(DayQuery.DayGroup::inA).isPresent(),
                asked,
                usual,
                finding,
                finding.filter(any -> asked && effectsApply).flatMap(own -> without(own, change, answer)));
    }

    /** An effect is on the whole question. It is one day's if that is the only day asked, or the finding's only day of a sum. */
    private static Optional<BigDecimal> without(Finding finding, Change change, DayQuery.Answer answer) {
        Optional<Change> effect = finding.effect().map(Effect::atB).filter(Change::moved);
        if (answer.days().values().stream().filter(DayQuery.DayGroup::asked).count() == 1) {
            return effect.flatMap(whole -> Change.number(whole.before()));
        }
        // Rows that were moved in time left one day for another.
        return effect.filter(any -> answer.measure().additive() && finding.code() != FindingCode.TIME_SHIFT)
                .filter(any -> finding.days().orElseThrow().length() == 1)
                .flatMap(Change::amount)
                .flatMap(amount -> Change.number(change.after()).map(value -> value.subtract(amount)));
    }

    private Optional<Finding> findingOn(LocalDate day) {
        return report.findings().stream()
                .filter(finding ->
                        finding.days().filter(days -> days.contains(day)).isPresent())
                .findFirst();
    }
}
