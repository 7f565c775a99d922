package io.driftscope.findings;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.testing.planted.EventRow;
import io.driftscope.testing.planted.PlantedTable;
import io.driftscope.timeline.Run;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a finding's figures from the generator's rows in memory, with neither SQL nor Iceberg. */
record GeneratedRows(PlantedTable table, Finding finding) {
    /** The statistic over some rows, and how many rows it is of. */
    record Counted(BigDecimal value, long rows) {
        Counted less(Counted other) {
            return new Counted(value.subtract(other.value), rows - other.rows);
        }
    }

    Counted figure(Evidence.Reading reading, boolean inside) {
        Function<Version, Counted> at = version -> count(rowsOf(version).stream()
                .filter(row -> isIn(finding.evidence().segment(), row) == inside && isOn(reading.days(), row))
                .toList());
        Comparison comparison = reading.diff().comparison();
        return at.apply(comparison.b()).less(at.apply(comparison.a()));
    }

    /** How many runs lie between a reading's two sides or, in a stream, how many hours have one. */
    long loads(Evidence.Reading reading, boolean byHour) {
        Comparison comparison = reading.diff().comparison();
        Instant from = comparison.a().moment().orElseThrow();
        Instant to = comparison.b().moment().orElseThrow();
        return table.states().stream()
                .map(PlantedTable.State::time)
                .filter(time -> time.isAfter(from) && !time.isAfter(to))
                .map(time -> byHour ? time.truncatedTo(ChronoUnit.HOURS) : time)
                .distinct()
                .count();
    }

    List<EventRow> rowsOf(Version version) {
        return version.snapshot()
                .map(snapshot -> stateOf(snapshot.snapshotId()).rows())
                .orElse(List.of());
    }

    PlantedTable.State stateOf(long snapshotId) {
        return table.states().stream()
                .filter(state -> state.snapshotId() == snapshotId)
                .findFirst()
                .orElseThrow();
    }

    /** The rows of the finding's segment and days before its first run. */
    List<EventRow> before() {
        return within(rowsOf(finding.began().start()));
    }

    /** The same after its last run. */
    List<EventRow> after() {
        return within(rowsOf(lastRun().end()));
    }

    Run lastRun() {
        return finding.runs().get(finding.runs().size() - 1);
    }

    private List<EventRow> within(List<EventRow> rows) {
        return rows.stream()
                .filter(row -> isIn(finding.segment(), row) && isOn(finding.days(), row))
                .toList();
    }

    long deleted() {
        Set<Long> kept = rowsOf(lastRun().end()).stream().map(EventRow::id).collect(toSet());
        return before().stream().filter(row -> !kept.contains(row.id())).count();
    }

    /** The rows that are on both sides of the finding's runs, with another value in a column. */
    long updated(TableColumn column) {
        Map<Long, EventRow> former = before().stream().collect(toMap(EventRow::id, row -> row, (one, copy) -> one));
        return after().stream()
                .filter(row -> former.containsKey(row.id())
                        && !Objects.equals(text(column, row), text(column, former.get(row.id()))))
                .count();
    }

    /** The event days of the rows that the fault added or changed or, if it did neither, of those that it took. */
    List<LocalDate> faultyDays() {
        PlantedTable.State state =
                stateOf(lastRun().end().snapshot().orElseThrow().snapshotId());
        List<EventRow> wrong = without(state.rows(), state.withoutFault());
        return (wrong.isEmpty() ? without(state.withoutFault(), state.rows()) : wrong)
                .stream().map(EventRow::day).distinct().sorted().toList();
    }

    private static List<EventRow> without(List<EventRow> rows, List<EventRow> others) {
        Set<EventRow> known = new HashSet<>(others);
        return rows.stream().filter(row -> !known.contains(row)).toList();
    }

    Counted count(List<EventRow> rows) {
        return switch (finding.evidence().statistic()) {
            case ROWS -> matching(rows, row -> true);
            case NULLS -> matching(rows, row -> text(finding.column().orElseThrow(), row) == null);
            case ROWS_WITH_VALUE ->
                matching(rows, row -> newValues().contains(text(finding.column().orElseThrow(), row)));
            case ROWS_IN_HOURS ->
                matching(
                        rows,
                        row -> holds(((Detail.Offset) finding.detail()).gained().orElseThrow(), row));
            case EXTRA_COPIES ->
                new Counted(
                        BigDecimal.valueOf(rows.size()
                                - rows.stream().map(this::identity).distinct().count()),
                        rows.size());
            case SUM, AVERAGE -> {
                List<BigDecimal> values = rows.stream()
                        .flatMap(row -> Stream.ofNullable(text(finding.column().orElseThrow(), row)))
                        .map(BigDecimal::new)
                        .toList();
                yield new Counted(values.stream().reduce(BigDecimal.ZERO, BigDecimal::add), values.size());
            }
            case EARLIEST -> throw new AssertionError("No planted fault moves the times of stored rows");
        };
    }

    private List<@Nullable String> newValues() {
        return finding.detail() instanceof Detail.Spellings spellings
                ? spellings.changes().stream()
                        .<@Nullable String>map(Detail.Spellings.Spelling::to)
                        .toList()
                : Collections.singletonList(((Detail.Value) finding.detail()).value());
    }

    private Object identity(EventRow row) {
        return ((Detail.Copies) finding.detail()).key().isEmpty()
                ? row.values().subList(1, row.values().size())
                : ((Detail.Copies) finding.detail())
                        .key().stream().map(column -> text(column, row)).toList();
    }

    private static Counted matching(List<EventRow> rows, Predicate<EventRow> matches) {
        return new Counted(BigDecimal.valueOf(rows.stream().filter(matches).count()), rows.size());
    }

    private static boolean isOn(Optional<DayRange> days, EventRow row) {
        return days.map(range -> range.contains(row.day())).orElse(true);
    }

    private boolean isIn(FindingSegment segment, EventRow row) {
        return segment.conditions().stream().allMatch(condition -> holds(condition, row));
    }

    private boolean holds(Condition condition, EventRow row) {
        String value = text(condition.column(), row);
        if (condition instanceof Condition.OneOf oneOf) {
            return new ArrayList<>(oneOf.values()).contains(value);
        } else if (condition instanceof Condition.Hours hours) {
            return row.time().getHour() >= hours.from() && row.time().getHour() < hours.before();
        }
        Condition.Limit limit = (Condition.Limit) condition;
        return value == null
                ? limit.orNull()
                : new BigDecimal(value).compareTo(new BigDecimal(limit.limit())) * (limit.isMinimum() ? 1 : -1) >= 0;
    }

    @Nullable
    String text(TableColumn column, EventRow row) {
        return Objects.toString(row.get(table.fieldNamed(column.name())), null);
    }
}
