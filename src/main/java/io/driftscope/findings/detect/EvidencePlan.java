package io.driftscope.findings.detect;

import io.driftscope.findings.Condition;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.Detail;
import io.driftscope.findings.Evidence;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.LoadHistory;
import io.driftscope.question.Question;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The questions whose answers will be a finding's {@link Evidence}.
 *
 * @param value the aggregate of each figure, as a question's term
 * @param rows the aggregate for the rows that it is of
 */
public record EvidencePlan(
        Evidence.Statistic statistic,
        String value,
        String rows,
        FindingSegment segment,
        Scope usual,
        Scope now,
        Optional<Scope> since) {
    /** A week of daily loads, so that each weekday counts once. */
    private static final int USUAL_LOADS = 7;

    /**
     * The rows of one reading.
     *
     * @param loads as for a {@link Evidence.Reading}
     */
    public record Scope(Comparison comparison, int loads, Optional<DayRange> days) {
        public static Scope held(Version version, Optional<DayRange> days) {
            return new Scope(new Comparison(version.table().empty(), version), 0, days);
        }

        /** Loads that stand for event days are read by their days, and cannot be mixed with real ones. */
        public static Scope addedBy(List<Load> loads) {
            List<Load> real =
                    loads.stream().filter(load -> load.day().isEmpty()).toList();
            if (2 * real.size() > loads.size()) {
                return new Scope(
                        new Comparison(
                                real.get(0).start(), real.get(real.size() - 1).end()),
                        real.size(),
                        Optional.empty());
            }
            List<LocalDate> days =
                    loads.stream().flatMap(load -> load.day().stream()).toList();
            return held(loads.get(0).end(), Optional.of(new DayRange(days.get(0), days.get(days.size() - 1))));
        }
    }

    /** What is counted or summed. */
    public record Quantity(Evidence.Statistic statistic, String value, String rows) {
        public static final Quantity ROWS =
                new Quantity(Evidence.Statistic.ROWS, Question.ROW_COUNT, Question.ROW_COUNT);

        public static Quantity matching(Evidence.Statistic statistic, Condition condition) {
            return new Quantity(
                    statistic,
                    "count(*) FILTER (WHERE " + condition.on(condition.column().sql()) + ")",
                    Question.ROW_COUNT);
        }

        /** The rows in which a column has a value, or is NULL. */
        public static Quantity having(TableColumn column, @Nullable String value) {
            return matching(
                    value == null ? Evidence.Statistic.NULLS : Evidence.Statistic.ROWS_WITH_VALUE,
                    Condition.OneOf.of(column, value));
        }

        public static Quantity spelled(TableColumn column, List<Detail.Spellings.Spelling> changes) {
            return matching(
                    Evidence.Statistic.ROWS_WITH_VALUE,
                    new Condition.OneOf(
                            column,
                            changes.stream()
                                    .<@Nullable String>map(Detail.Spellings.Spelling::to)
                                    .distinct()
                                    .toList()));
        }

        /**
         * The sum of a column, and the rows that have a value.
         *
         * @param statistic {@code SUM} or {@code AVERAGE}
         */
        public static Quantity sumOf(Evidence.Statistic statistic, TableColumn column) {
            return new Quantity(statistic, "sum(" + column.sql() + ")", "count(" + column.sql() + ")");
        }

        public static Quantity copiesOf(List<String> terms) {
            String identity = terms.size() == 1 ? terms.get(0) : "row(" + String.join(", ", terms) + ")";
            return new Quantity(
                    Evidence.Statistic.EXTRA_COPIES,
                    "count(" + identity + ") - count(DISTINCT " + identity + ")",
                    Question.ROW_COUNT);
        }
    }

    public EvidencePlan(Quantity quantity, FindingSegment segment, Scope usual, Scope now, Optional<Scope> since) {
        this(quantity.statistic(), quantity.value(), quantity.rows(), segment, usual, now, since);
    }

    /** The rows that some loads added, against those of the loads before and after. There must be a load before. */
    public static EvidencePlan ofNewRows(
            Quantity quantity, FindingSegment segment, LoadHistory history, List<Load> loads) {
        int first = loads.get(0).index();
        List<Load> later = history.from(loads.get(loads.size() - 1).index() + 1);
        return new EvidencePlan(
                quantity,
                segment,
                Scope.addedBy(history.between(Math.max(0, first - USUAL_LOADS), first - 1)),
                Scope.addedBy(loads),
                later.isEmpty() ? Optional.empty() : Optional.of(Scope.addedBy(later)));
    }

    /** The rows of some event days before these loads, after them, and at B. */
    public static EvidencePlan ofHeldRows(
            Quantity quantity, FindingSegment segment, Optional<DayRange> days, LoadHistory history, List<Load> loads) {
        Load last = loads.get(loads.size() - 1);
        Version b = history.get(history.size() - 1).end();
        return new EvidencePlan(
                quantity,
                segment,
                Scope.held(loads.get(0).start(), days),
                Scope.held(last.end(), days),
                last.end().equals(b) ? Optional.empty() : Optional.of(Scope.held(b, days)));
    }
}
