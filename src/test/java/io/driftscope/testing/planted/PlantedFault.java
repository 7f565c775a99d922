package io.driftscope.testing.planted;

import static java.util.Objects.requireNonNull;

import io.driftscope.findings.FindingCode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One fault, of the kind that a finding's code names.
 *
 * @param first the index of the load at which it begins
 * @param last that of the last load which has it
 * @param field with {@code value}, the rows that it is confined to, if its kind has a segment
 * @param repaired whether the table's last load puts everything right
 */
public record PlantedFault(FindingCode code, int first, int last, EventField field, String value, boolean repaired) {
    static final String NEW_VALUE = "qa's \"load test\"";

    /** Routine corrections and late rows reach back four loads, so faults among the stored rows lie further back. */
    private static final int CLOSED_DAYS = 8;

    private static final int FAULTY_DAYS = 4;
    private static final long ADDED_IDS = 5_000_000;
    private static final Set<FindingCode> ONCE = EnumSet.of(
            FindingCode.LATE_ARRIVALS,
            FindingCode.REPLAYED_BATCH,
            FindingCode.DELETED_ROWS,
            FindingCode.DROPPED_PARTITION,
            FindingCode.RESTATEMENT,
            FindingCode.SCHEMA_CHANGE);

    /** Whether a table of this design can have such a fault at all. */
    public static boolean fits(FindingCode code, TableDesign design) {
        boolean nightly = design.writer() != TableDesign.Writer.STREAM;
        return switch (code) {
            case LATE_ARRIVALS, DROPPED_PARTITION, TIME_SHIFT -> nightly && design.timed();
            case DELETED_ROWS, RESTATEMENT, STALE -> nightly;
            default -> true;
        };
    }

    /** @param firstJudged the index of the first load after A. A fault that is repaired begins just before it */
    static PlantedFault draw(FindingCode code, boolean repaired, TableDesign design, int firstJudged, int loads) {
        Random random = design.random("fault");
        EventField field = List.of(EventField.CHANNEL, EventField.PROVIDER, EventField.COUNTRY)
                .get(random.nextInt(3));
        String value = requireNonNull(EventFeed.LABELS.get(field)).get(random.nextInt(2));
        boolean streams = design.writer() == TableDesign.Writer.STREAM;
        // A stream's fault lasts at least an hour, and a missed run needs a later one.
        int room = streams ? 6 : code == FindingCode.STALE ? 2 : 0;
        int first = repaired
                ? firstJudged - 1
                : code == FindingCode.ROLLBACK ? loads : random.nextInt(firstJudged, loads - room);
        boolean once = ONCE.contains(code) || repaired || (!streams && random.nextInt(3) == 0);
        int last = code == FindingCode.STALE ? first + 1 : once ? first : loads - 1;
        return new PlantedFault(code, first, last, field, value, repaired);
    }

    /** The conditions that a finding should name. */
    public Map<EventField, String> segment() {
        return switch (code) {
            case EXTRA_ROWS -> Map.of(field, NEW_VALUE);
            case REPLAYED_BATCH, DROPPED_PARTITION, RELABELLED_CATEGORY, TIME_SHIFT, SCHEMA_CHANGE, ROLLBACK, STALE ->
                Map.of();
            default -> Map.of(field, value);
        };
    }

    boolean isAt(int load) {
        return load >= first && load <= last;
    }

    /** What a faulty load brings in place of these rows. */
    List<EventRow> arriving(List<EventRow> rows) {
        return switch (code) {
            case MISSING_ROWS -> rows.stream().filter(row -> !covers(row)).toList();
            case EXTRA_ROWS ->
                plus(rows, row -> row.id() % 4 == 0, row -> another(row).with(field, NEW_VALUE));
            case LATE_ARRIVALS ->
                plus(
                        rows,
                        this::covers,
                        row -> another(row).at(row.time().minusDays(CLOSED_DAYS + 2 + row.id() % FAULTY_DAYS)));
            case FAN_OUT -> plus(rows, this::covers, EventRow::duplicate);
            case NULL_FLOOD -> changed(rows, this::covers, row -> row.with(EventField.AMOUNT, null));
            case PLACEHOLDER_FLOOD -> changed(rows, this::covers, row -> row.with(EventField.CARRIER, "UNKNOWN"));
            case UNIT_CHANGE -> changed(rows, this::covers, row -> row.times(100));
            case VALUE_SHIFT ->
                changed(
                        rows,
                        this::covers,
                        row -> row.with(EventField.AMOUNT, row.amount().add(BigDecimal.valueOf(45))));
            case RELABELLED_CATEGORY -> changed(rows, this::covers, row -> row.with(field, respelled()));
            case TIME_SHIFT ->
                changed(rows, row -> true, row -> row.at(row.time().minusHours(7)));
            default -> rows;
        };
    }

    /** What the first faulty load makes of the rows that the table held. */
    List<EventRow> stored(List<EventRow> rows, TableDesign design) {
        LocalDate closed = rows.stream()
                .map(EventRow::day)
                .max(Comparator.naturalOrder())
                .orElseThrow()
                .minusDays(CLOSED_DAYS);
        Predicate<EventRow> old = row -> !row.day().isAfter(closed) && row.day().isAfter(closed.minusDays(FAULTY_DAYS));
        LocalDate dropped = rows.stream()
                .filter(old)
                .map(EventRow::day)
                .max(Comparator.naturalOrder())
                .orElse(closed);
        return switch (code) {
            case REPLAYED_BATCH -> plus(rows, row -> row.load() == first - 1, EventRow::duplicate);
            case FAN_OUT -> design.writer() == TableDesign.Writer.REBUILD ? arriving(rows) : rows;
            case DELETED_ROWS ->
                rows.stream().filter(old.and(this::covers).negate()).toList();
            case DROPPED_PARTITION ->
                rows.stream().filter(row -> !row.day().equals(dropped)).toList();
            case RESTATEMENT -> changed(rows, old.and(this::covers), row -> row.times(0.4 + 0.05 * (row.id() % 10)));
            default -> rows;
        };
    }

    private boolean covers(EventRow row) {
        return value.equals(row.get(field));
    }

    private String respelled() {
        String upper = value.toUpperCase(Locale.ROOT);
        return upper.equals(value) ? value.toLowerCase(Locale.ROOT) : upper;
    }

    /** A different event, so that it cannot pass for a copy. */
    private static EventRow another(EventRow row) {
        return row.with(EventField.ID, ADDED_IDS + row.id())
                .with(EventField.CUSTOMER, 50_000 + row.id() * 7_919 % 20_000)
                .at(row.time().withSecond((int) (row.id() % 60)))
                .times(0.9 + row.id() % 20 / 100.0);
    }

    private static List<EventRow> plus(List<EventRow> rows, Predicate<EventRow> chosen, UnaryOperator<EventRow> added) {
        return Stream.concat(rows.stream(), rows.stream().filter(chosen).map(added))
                .toList();
    }

    private static List<EventRow> changed(
            List<EventRow> rows, Predicate<EventRow> chosen, UnaryOperator<EventRow> change) {
        return rows.stream()
                .map(row -> chosen.test(row) ? change.apply(row) : row)
                .toList();
    }
}
