package io.driftscope.demo;

import io.driftscope.demo.random.Budget;
import io.driftscope.demo.random.Traffic;
import io.driftscope.demo.random.Weighted;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides how many orders each batch holds, so that the week's growth comes out as the story tells it. With last week's
 * revenue as the unit:
 *
 * <pre>
 * 13:10   punctual + replayed         = 1 + INFLATED_GROWTH
 * 13:40   punctual + late - refunds   = 1 + TRUE_GROWTH
 * </pre>
 */
final class OrderSizing {
    /** The last scheduled load before the incident. */
    static final LocalTime LAST_LOAD = LocalTime.NOON;

    private static final double INFLATED_GROWTH = 0.068;
    private static final double TRUE_GROWTH = 0.019;
    private static final double LATE_SHARE = 0.005;
    private static final double REFUND_SHARE = 0.0025;

    private static final long AVERAGE_DAY_CENTS = 16_000_000;
    private static final double DAILY_TREND = 0.007;
    private static final int TEST_ORDERS = 14;
    private static final Weighted<Integer> REFUND_PERCENTS =
            Weighted.of(10, 3).or(20, 4).or(30, 2).or(50, 1);

    private record Refund(OrderRow restated, long cents) {}

    private final StoryCalendar calendar;
    private final Shop shop;
    private final Random random;
    private long nextId = 7_100_001;

    OrderSizing(StoryCalendar calendar, Shop shop, Random random) {
        this.calendar = calendar;
        this.shop = shop;
        this.random = random;
    }

    OrderBook orderBook() {
        List<OrderRow> older =
                numbered(days(OrderBook.DAYS - 1, 14, AVERAGE_DAY_CENTS * (OrderBook.DAYS - 14) * 95 / 100));
        List<OrderRow> lastWeek = numbered(days(13, 7, AVERAGE_DAY_CENTS * 7));
        long unit = OrderRow.revenueCentsOf(lastWeek);

        List<OrderRow> sales = days(6, 0, Math.round(unit * (1 + TRUE_GROWTH - LATE_SHARE + REFUND_SHARE)));
        long punctual = OrderRow.revenueCentsOf(sales);
        List<OrderRow> thisWeek =
                numbered(Stream.concat(sales.stream(), testOrders()).toList());
        List<OrderRow> genuine = thisWeek.stream()
                .filter(order -> !order.status().equals(OrderBook.TEST_STATUS))
                .toList();

        // Each batch is sized from what the earlier ones really came to, so that their remainders do not add up.
        List<OrderRow> replayed = replay(genuine, Math.round(unit * (1 + INFLATED_GROWTH)) - punctual);
        List<Refund> refunds = refunds(genuine, Math.round(unit * REFUND_SHARE));
        long refunded = refunds.stream().mapToLong(Refund::cents).sum();
        List<OrderRow> late = late(Math.round(unit * (1 + TRUE_GROWTH)) - punctual + refunded);
        return new OrderBook(
                Stream.of(older, lastWeek, thisWeek).flatMap(List::stream).toList(),
                replayed,
                numbered(late),
                refunds.stream().map(Refund::restated).toList());
    }

    /** Shares the revenue out among the days, from the first to the last inclusive. */
    private List<OrderRow> days(int firstDaysAgo, int lastDaysAgo, long cents) {
        double[] weights = IntStream.rangeClosed(lastDaysAgo, firstDaysAgo)
                .mapToDouble(this::weightOf)
                .toArray();
        double total = Arrays.stream(weights).sum();
        List<OrderRow> orders = new ArrayList<>();
        for (int daysAgo = firstDaysAgo; daysAgo >= lastDaysAgo; daysAgo--) {
            LocalDate day = calendar.day(daysAgo);
            LocalTime end = daysAgo == 0 ? LAST_LOAD : Shop.CLOSES;
            orders.addAll(ordersWorth(
                    Math.round(cents * weights[daysAgo - lastDaysAgo] / total), () -> shop.order(day, end)));
        }
        return orders;
    }

    private double weightOf(int daysAgo) {
        double elapsed = daysAgo == 0 ? Traffic.shareBefore(LAST_LOAD) : 1;
        double noise = 1 + 0.02 * random.nextGaussian();
        return Traffic.on(calendar.day(daysAgo)) * (1 - DAILY_TREND * daysAgo) * elapsed * noise;
    }

    private Stream<OrderRow> testOrders() {
        return Stream.generate(() -> shop.order(calendar.day(3), Shop.CLOSES).withStatus(OrderBook.TEST_STATUS))
                .limit(TEST_ORDERS);
    }

    /** One source is read again from an old offset, so the copies reach back from the newest order. */
    private static List<OrderRow> replay(List<OrderRow> week, long cents) {
        Stream<OrderRow> newestFirst = week.stream()
                .filter(order -> order.isFrom("BR") && order.channel().equals("web"))
                .sorted(Comparator.comparingLong(OrderRow::id).reversed());
        return Budget.fill(cents, newestFirst, OrderRow::revenueCents).stream()
                .sorted(Comparator.comparingLong(OrderRow::id))
                .toList();
    }

    /** Refunds take a few days to come in, so they concern the start of the week. */
    private List<Refund> refunds(List<OrderRow> week, long cents) {
        Stream<Refund> candidates = week.stream()
                .filter(order -> order.isFrom("DE") && order.productLine().equals("hardware"))
                .filter(order -> order.day().isBefore(calendar.day(2)))
                .map(this::refund);
        return Budget.fill(cents, candidates, Refund::cents);
    }

    private Refund refund(OrderRow order) {
        OrderRow restated = order.lessPercent(REFUND_PERCENTS.draw(random)).withStatus("part_refunded");
        return new Refund(restated, order.revenueCents() - restated.revenueCents());
    }

    /** Indian invoices of the three days before, and a few stragglers from anywhere. */
    private List<OrderRow> late(long cents) {
        Supplier<LocalDate> day = () -> calendar.day(1 + random.nextInt(3));
        List<OrderRow> late = new ArrayList<>(ordersWorth(cents / 40, () -> shop.order(day.get(), Shop.CLOSES)));
        late.addAll(ordersWorth(cents - OrderRow.revenueCentsOf(late), () -> shop.invoiceFrom("IN", day.get())));
        return late;
    }

    private static List<OrderRow> ordersWorth(long cents, Supplier<OrderRow> source) {
        return Budget.fill(cents, Stream.generate(source), OrderRow::revenueCents);
    }

    private List<OrderRow> numbered(List<OrderRow> orders) {
        List<OrderRow> numbered = new ArrayList<>(orders);
        numbered.sort(Comparator.comparing(OrderRow::placed));
        numbered.replaceAll(order -> order.numbered(nextId++));
        return numbered;
    }
}
