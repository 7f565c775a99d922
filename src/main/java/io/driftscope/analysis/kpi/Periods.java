package io.driftscope.analysis.kpi;

import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.question.Question;
import io.driftscope.roles.EventTimes;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.table.Comparison;
import io.driftscope.task.UserException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Two ranges of days, each with both of its ends, between which a metric's relative change is taken. */
public record Periods(Kind kind, Days current, Days previous) {
    private static final Pattern RANGES =
            Pattern.compile("(\\S+?)\\s*\\.\\.\\s*(\\S+?)\\s*(?:,|vs)\\s*(\\S+?)\\s*\\.\\.\\s*(\\S+)");

    /** How the ranges are chosen. */
    public enum Kind {
        WEEK("week over week"),
        MONTH("month over month"),
        RANGES("period over period");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    /** From the first day to the last. */
    public record Days(LocalDate first, LocalDate last) {
        public Days {
            if (last.isBefore(first)) {
                throw new UserException("The period from " + first + " ends before it starts, on " + last + ".", "");
            }
        }

        @Override
        public String toString() {
            return first + ".." + last;
        }
    }

    /** The seven days up to this one, against the seven before. */
    public static Periods week(LocalDate last) {
        return new Periods(
                Kind.WEEK, new Days(last.minusDays(6), last), new Days(last.minusDays(13), last.minusDays(7)));
    }

    /** The month up to this day, against the same days of the month before. A whole month is compared with a whole month. */
    public static Periods month(LocalDate last) {
        LocalDate first = last.withDayOfMonth(1);
        return new Periods(
                Kind.MONTH,
                new Days(first, last),
                new Days(
                        first.minusMonths(1),
                        last.getDayOfMonth() == last.lengthOfMonth() ? first.minusDays(1) : last.minusMonths(1)));
    }

    /** Takes {@code week} and {@code month}, which end on the given day, and two ranges, the current one first. */
    public static Periods parse(String typed, LocalDate last) {
        Matcher ranges = RANGES.matcher(typed.strip());
        return switch (typed.strip().toLowerCase(Locale.ROOT)) {
            case "week", "wow", "week over week" -> week(last);
            case "month", "mom", "month over month" -> month(last);
            default -> {
                if (!ranges.matches()) {
                    throw new UserException(
                            "\"" + typed + "\" is not a valid period.",
                            "Write week, month, or two ranges with the current one first: 2026-04-01..2026-04-15, 2026-03-01..2026-03-15.");
                }
                yield new Periods(
                        Kind.RANGES,
                        new Days(day(ranges.group(1)), day(ranges.group(2))),
                        new Days(day(ranges.group(3)), day(ranges.group(4))));
            }
        };
    }

    public static LocalDate day(String typed) {
        try {
            return LocalDate.parse(typed.strip());
        } catch (DateTimeParseException failure) {
            throw new UserException("\"" + typed + "\" is not a valid date.", "Write it like 2026-04-24.", failure);
        }
    }

    /** The day on which periods end unless the user names one. */
    public static LocalDate dayOf(Comparison comparison, ZoneId zone) {
        return LocalDate.ofInstant(
                comparison.b().moment().or(comparison.a()::moment).orElse(Instant.EPOCH), zone);
    }

    /** The named column, else the saved one, else the likeliest. */
    public static ColumnRoles.Column eventTime(Comparison comparison, Settings settings, Optional<String> named) {
        return EventTimes.named(
                comparison,
                named.or(() -> settings.table(comparison.b().table()).get(TableSettings.EVENT_TIME))
                        .or(() -> EventTimes.likeliest(comparison))
                        .orElseThrow(() -> new UserException(
                                comparison.b().table().name() + " has no column that looks like an event time.",
                                "Name the date or timestamp that the periods go by.")));
    }

    /** Two ranges, as a week or a month if they are one. Empty if either ends before it starts. */
    static Optional<Periods> of(LocalDate first, LocalDate last, LocalDate previousFirst, LocalDate previousLast) {
        if (last.isBefore(first) || previousLast.isBefore(previousFirst)) {
            return Optional.empty();
        }
        Periods ranges = new Periods(Kind.RANGES, new Days(first, last), new Days(previousFirst, previousLast));
        return Stream.of(week(last), month(last), ranges)
                .filter(usual -> usual.current.equals(ranges.current) && usual.previous.equals(ranges.previous))
                .findFirst();
    }

    /** Those of the question's first metric. */
    public static Optional<Periods> in(Question question) {
        return MetricDefinition.firstOf(question).change().map(PeriodChange::periods);
    }

    /** Each metric becomes its change between the periods, and a filter spares the reading of other days. */
    public Question apply(Question question, ColumnRoles.Column time) {
        PeriodChange change = PeriodChange.of(this, time);
        return MetricDefinition.mapAll(remove(question), metric -> metric.between(change))
                .plus(Question.Part.FILTER, change.filter());
    }

    /** The question without what {@link #apply} added. */
    public static Question remove(Question question) {
        MetricDefinition first = MetricDefinition.firstOf(question);
        if (first.change().isEmpty()) {
            return question;
        }
        List<String> filters = new ArrayList<>(question.filters());
        int added = filters.lastIndexOf(first.change().get().filter());
        // An unnamed metric was typed by hand, and so were all its filters.
        if (added >= 0 && first.name().isPresent()) {
            filters.remove(added);
        }
        return MetricDefinition.mapAll(question, MetricDefinition::withoutPeriods)
                .with(Question.Part.FILTER, filters);
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return kind == Kind.RANGES ? current + ", " + previous : kind.name().toLowerCase(Locale.ROOT);
    }

    /** A metric between the same periods as the question's first, if that has any. */
    public static String alike(Question question, String metric) {
        MetricDefinition typed = MetricDefinition.parse(metric);
        return MetricDefinition.firstOf(question)
                .change()
                .filter(change -> typed.change().isEmpty())
                .map(change -> typed.between(change).toString())
                .orElse(metric);
    }
}
