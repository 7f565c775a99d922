package io.driftscope.demo;

import java.time.Instant;
import java.util.List;

/**
 * Every order of the story, by the way it reaches the table.
 *
 * @param punctual what the scheduled loads bring, in the order of time
 * @param replayed the punctual orders that are loaded a second time
 * @param late the orders that the scheduled loads missed
 * @param refunded punctual orders as they are after a partial refund
 */
record OrderBook(List<OrderRow> punctual, List<OrderRow> replayed, List<OrderRow> late, List<OrderRow> refunded) {
    /** How many days have orders, the day of the incident included. */
    static final int DAYS = 21;

    /** The status of a few punctual orders that are purged before the incident, and so count for nothing. */
    static final String TEST_STATUS = "test";

    /** The punctual orders placed at or after {@code from} and before {@code to}. */
    List<OrderRow> placedBetween(Instant from, Instant to) {
        return punctual.stream()
                .filter(order ->
                        !order.placed().isBefore(from) && order.placed().isBefore(to))
                .toList();
    }
}
