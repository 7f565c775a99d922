package io.driftscope.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * What each scheduled load of the orders brings. A few orders of each day arrive only with the next morning's load, which
 * also corrects a few of that day's other orders. By then the table holds the day just as the order book does.
 */
final class OrderFeed {
    private static final String MORNING = "09:00";

    private static final double LATE_SHARE = 0.008;
    private static final double CORRECTED_SHARE = 0.006;
    /** How far a day's shares stray from the usual ones, as the deviation of their logarithm. */
    private static final double DAILY_SPREAD = 0.4;
    /** What an order lacks when it is first loaded without its delivery charge. */
    private static final int DELIVERY_PERCENT = 4;

    /** @param corrected the ids of the rows that replace earlier ones */
    record Batch(Instant time, List<OrderRow> rows, Set<Long> corrected) {}

    private final StoryCalendar calendar;
    private final OrderBook orders;
    private final Random random = new Random(DemoLake.DATA_SEED);
    private final List<OrderRow> forMorning = new ArrayList<>();
    private final Set<Long> toCorrect = new HashSet<>();

    OrderFeed(StoryCalendar calendar, OrderBook orders) {
        this.calendar = calendar;
        this.orders = orders;
    }

    /** The backfill, then four loads a day until noon on the day of the incident. */
    List<Batch> batches() {
        String noon = OrderSizing.LAST_LOAD.toString();
        Instant loadedUntil = calendar.at(8, "23:59");
        List<Batch> batches = new ArrayList<>();
        batches.add(new Batch(loadedUntil, orders.placedBetween(Instant.MIN, loadedUntil), Set.of()));
        for (int daysAgo = 7; daysAgo >= 0; daysAgo--) {
            double trouble = daysAgo == 0 ? 0 : StrictMath.exp(DAILY_SPREAD * random.nextGaussian());
            for (String time : daysAgo == 0 ? List.of(MORNING, noon) : List.of(MORNING, noon, "18:00", "23:59")) {
                Instant load = calendar.at(daysAgo, time);
                List<OrderRow> rows = new ArrayList<>();
                Set<Long> corrected = new HashSet<>();
                if (time.equals(MORNING)) {
                    rows.addAll(forMorning);
                    corrected.addAll(toCorrect);
                    forMorning.clear();
                    toCorrect.clear();
                }
                orders.placedBetween(loadedUntil, load)
                        .forEach(order -> firstLoaded(order, trouble).ifPresent(rows::add));
                batches.add(new Batch(load, rows, corrected));
                loadedUntil = load;
            }
        }
        return batches;
    }

    /** The order as the next load brings it, if it does. Whatever that leaves to do is noted for the morning. */
    private Optional<OrderRow> firstLoaded(OrderRow order, double trouble) {
        double draw = random.nextDouble();
        // Test orders are purged before the morning's load.
        if (draw >= trouble * (LATE_SHARE + CORRECTED_SHARE) || order.status().equals(OrderBook.TEST_STATUS)) {
            return Optional.of(order);
        }
        forMorning.add(order);
        if (draw < trouble * LATE_SHARE) {
            return Optional.empty();
        }
        toCorrect.add(order.id());
        return Optional.of(order.lessPercent(DELIVERY_PERCENT));
    }
}
