package io.driftscope.testing.planted;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.findings.Condition;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingCode;
import io.driftscope.testing.AskedFindings;
import io.driftscope.testing.Driftscope;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A generated table on disk, with the rows that it held after each run and those that it would have held without its fault.
 *
 * @param states oldest first
 * @param a the state from which the last few runs are judged
 */
public record PlantedTable(TableDesign design, Optional<PlantedFault> fault, Path folder, List<State> states, State a) {
    /** The name that a planted schema change gives to the quantity. */
    private static final String RENAMED = "units";

    private static final int JUDGED_NIGHTS = 5;
    private static final int JUDGED_CHECKPOINTS = 24;

    /** What the run of one load left. */
    public record State(int load, Instant time, long snapshotId, List<EventRow> rows, List<EventRow> withoutFault) {
        /** What the fault does to a metric. */
        public BigDecimal effectOn(Function<List<EventRow>, BigDecimal> metric) {
            return metric.apply(rows).subtract(metric.apply(withoutFault));
        }
    }

    public static PlantedTable healthy(TableDesign design, Path folder) {
        return write(design, EventFeed.of(design), Optional.empty(), folder);
    }

    public static PlantedTable with(FindingCode code, boolean repaired, TableDesign design, Path folder) {
        List<EventFeed.Delivery> feed = EventFeed.of(design);
        return write(
                design,
                feed,
                Optional.of(PlantedFault.draw(code, repaired, design, firstJudged(design, feed), feed.size())),
                folder);
    }

    private static int firstJudged(TableDesign design, List<EventFeed.Delivery> feed) {
        return feed.size() - (design.writer() == TableDesign.Writer.STREAM ? JUDGED_CHECKPOINTS : JUDGED_NIGHTS);
    }

    private static PlantedTable write(
            TableDesign design, List<EventFeed.Delivery> feed, Optional<PlantedFault> fault, Path folder) {
        EventTableWriter writer =
                new EventTableWriter(design, folder, feed.get(0).time());
        List<State> states = new ArrayList<>();
        List<EventRow> healthy = List.of();
        List<EventRow> rows = List.of();
        for (int index = 0; index < feed.size(); index++) {
            int load = index;
            EventFeed.Delivery delivery = feed.get(load);
            Optional<PlantedFault> active = fault.filter(each -> each.isAt(load));
            healthy = loaded(healthy, delivery, delivery.rows());
            if (is(active, FindingCode.STALE)) {
                // The job catches up on its corrections, but the rows of those nights never come.
                rows = loaded(rows, delivery, List.of());
                continue;
            } else if (is(active, FindingCode.SCHEMA_CHANGE)) {
                writer.table()
                        .at(delivery.time())
                        .alter(schema -> schema.renameColumn(design.nameOf(EventField.QUANTITY), RENAMED));
            }
            if (active.isPresent() && active.get().first() == load) {
                rows = active.get().stored(rows, design);
            }
            boolean isRight = fault.filter(
                            each -> load >= each.first() && !(each.repaired() && load == feed.size() - 1))
                    .isEmpty();
            rows = isRight
                    ? healthy
                    : loaded(
                            rows,
                            delivery,
                            active.map(each -> each.arriving(delivery.rows())).orElse(delivery.rows()));
            states.add(new State(load, delivery.time(), writer.commit(delivery.time(), rows), rows, healthy));
        }
        if (is(fault, FindingCode.ROLLBACK)) {
            State earlier = states.get(states.size() - 3);
            Instant time = feed.get(feed.size() - 1).time().plus(Duration.ofMinutes(5));
            writer.table().at(time).rollBackTo(earlier.snapshotId());
            states.add(new State(feed.size(), time, earlier.snapshotId(), earlier.rows(), healthy));
        }
        return new PlantedTable(design, fault, folder, states, states.get(firstJudged(design, feed) - 1));
    }

    private static boolean is(Optional<PlantedFault> fault, FindingCode code) {
        return fault.filter(each -> each.code() == code).isPresent();
    }

    private static List<EventRow> loaded(List<EventRow> held, EventFeed.Delivery delivery, List<EventRow> arriving) {
        return Stream.concat(
                        held.stream()
                                .map(row -> delivery.corrected().contains(row.id())
                                        ? row.with(EventField.STATUS, "refunded")
                                                .times(0.8)
                                        : row),
                        arriving.stream())
                .toList();
    }

    public State b() {
        return states.get(states.size() - 1);
    }

    /** The run in which the fault first shows. After missed runs, that is the next one. */
    public State began() {
        int first = fault.orElseThrow().first();
        return states.stream()
                .filter(state -> state.load() >= first)
                .findFirst()
                .orElseThrow();
    }

    /** The fault's effect at B or, if it was repaired, how far the repair moved a metric. */
    public BigDecimal trueEffect(Function<List<EventRow>, BigDecimal> metric) {
        return fault.orElseThrow().repaired() ? a.effectOn(metric).negate() : b().effectOn(metric);
    }

    public EventField fieldNamed(String name) {
        for (EventField field : EventField.values()) {
            if (design.nameOf(field).equals(name)) {
                return field;
            }
        }
        assertThat(name).isEqualTo(RENAMED);
        return EventField.QUANTITY;
    }

    public String sumOfAmounts() {
        return "sum(" + design.sqlOf(EventField.AMOUNT) + ")";
    }

    /** Just after the last run, so that no other is overdue. */
    public Clock clock() {
        return Clock.fixed(b().time().plusSeconds(60), ZoneOffset.UTC);
    }

    /** The findings from A to B, with their cache in {@code home}. */
    public AskedFindings asked(Path home) {
        return new AskedFindings(new Driftscope(home, clock()), folder, Long.toString(a.snapshotId()));
    }

    /** Whether a finding has the fault's code, first run and segment. */
    public boolean isFoundBy(Finding finding) {
        PlantedFault planted = fault.orElseThrow();
        Map<String, List<@Nullable String>> named = new HashMap<>();
        for (Condition condition : finding.segment().conditions()) {
            // A new spelling's segment may or may not repeat the value that was respelled.
            if (finding.code() != FindingCode.RELABELLED_CATEGORY
                    || !finding.columns().contains(condition.column())) {
                named.put(
                        condition.column().name(),
                        condition instanceof Condition.OneOf oneOf ? oneOf.values() : List.of());
            }
        }
        return finding.code() == planted.code()
                && finding.began().time().equals(began().time())
                && named.equals(planted.segment().entrySet().stream()
                        .collect(toMap(entry -> design.nameOf(entry.getKey()), entry -> List.of(entry.getValue()))));
    }

    @Override
    public String toString() {
        return design
                + fault.map(each -> " with " + each + " at " + began().time()).orElse("");
    }
}
