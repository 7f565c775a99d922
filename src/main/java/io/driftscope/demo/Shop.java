package io.driftscope.demo;

import io.driftscope.demo.random.Traffic;
import io.driftscope.demo.random.Weighted;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Draws single orders. They have no id yet: ids follow the time of ordering, once all times are known. */
final class Shop {
    /** A day's last load runs in this minute, so it must find no later order. */
    static final LocalTime CLOSES = LocalTime.of(23, 59);

    /** Prices are log-normal around the median; a larger spread gives a longer tail. */
    private record ProductLine(String name, int medianCents, double spread) {}

    private static final Weighted<ProductLine> PRODUCT_LINES = Weighted.of(
                    new ProductLine("accessories", 2_200, 0.5), 36)
            .or(new ProductLine("subscriptions", 3_500, 0.3), 24)
            .or(new ProductLine("software", 6_500, 0.5), 17)
            .or(new ProductLine("hardware", 17_000, 0.45), 16)
            .or(new ProductLine("services", 11_000, 0.4), 7);
    private static final Weighted<String> CHANNELS =
            Weighted.of("web", 58).or("app", 28).or("marketplace", 9).or("retail", 5);
    private static final Weighted<String> PAYMENTS =
            Weighted.of("card", 58).or("wallet", 22).or("invoice", 12).or("transfer", 8);
    private static final Weighted<String> STATUSES =
            Weighted.of("completed", 93).or("exchanged", 5).or("disputed", 2);
    private static final Weighted<Integer> QUANTITIES =
            Weighted.of(1, 80).or(2, 14).or(3, 4).or(4, 2);
    private static final int ORDERS_PER_UNKNOWN_COUNTRY = 250;

    private final CustomerBase customers;
    private final Random random;

    Shop(CustomerBase customers, Random random) {
        this.customers = customers;
        this.random = random;
    }

    OrderRow order(LocalDate day, LocalTime before) {
        Customer customer = customers.any();
        String country = random.nextInt(ORDERS_PER_UNKNOWN_COUNTRY) == 0 ? null : customer.country();
        return order(customer, country, PAYMENTS.draw(random), Traffic.moment(day, before, random));
    }

    OrderRow invoiceFrom(String country, LocalDate day) {
        return order(customers.anyIn(country), country, "invoice", Traffic.moment(day, CLOSES, random));
    }

    private OrderRow order(Customer customer, @Nullable String country, String payment, Instant placed) {
        ProductLine line = PRODUCT_LINES.draw(random);
        int quantity = QUANTITIES.draw(random);
        long unitCents = Math.round(line.medianCents() * StrictMath.exp(line.spread() * random.nextGaussian()));
        return new OrderRow(
                0,
                customer.id(),
                placed,
                country,
                CHANNELS.draw(random),
                payment,
                line.name(),
                STATUSES.draw(random),
                quantity,
                quantity * unitCents);
    }
}
