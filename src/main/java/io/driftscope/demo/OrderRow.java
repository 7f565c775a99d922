package io.driftscope.demo;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A row of {@code analytics.orders}. */
record OrderRow(
        long id,
        long customerId,
        Instant placed,
        @Nullable String country,
        String channel,
        String payment,
        String productLine,
        String status,
        int quantity,
        long revenueCents) {

    /** As the table is created: {@code pay_method} is renamed later. */
    static final Schema SCHEMA = new Schema(
            List.of(
                    required(1, "order_id", Types.LongType.get()),
                    optional(2, "customer_id", Types.LongType.get()),
                    required(3, "order_date", Types.DateType.get()),
                    optional(4, "ordered_at", Types.TimestampType.withZone()),
                    optional(5, "country", Types.StringType.get()),
                    optional(6, "channel", Types.StringType.get()),
                    optional(7, "pay_method", Types.StringType.get()),
                    optional(8, "product_line", Types.StringType.get()),
                    optional(9, "order_status", Types.StringType.get()),
                    optional(10, "quantity", Types.IntegerType.get()),
                    optional(11, "net_revenue", Types.DecimalType.of(12, 2))),
            Set.of(1));

    static long revenueCentsOf(List<OrderRow> orders) {
        return orders.stream().mapToLong(OrderRow::revenueCents).sum();
    }

    List<?> values() {
        return Arrays.asList(
                id,
                customerId,
                day(),
                placed.atOffset(ZoneOffset.UTC),
                country,
                channel,
                payment,
                productLine,
                status,
                quantity,
                BigDecimal.valueOf(revenueCents, 2));
    }

    LocalDate day() {
        return LocalDate.ofInstant(placed, ZoneOffset.UTC);
    }

    boolean isFrom(String countryCode) {
        return countryCode.equals(country);
    }

    OrderRow numbered(long newId) {
        return new OrderRow(
                newId, customerId, placed, country, channel, payment, productLine, status, quantity, revenueCents);
    }

    OrderRow withStatus(String newStatus) {
        return new OrderRow(
                id, customerId, placed, country, channel, payment, productLine, newStatus, quantity, revenueCents);
    }

    OrderRow lessPercent(int percent) {
        return new OrderRow(
                id,
                customerId,
                placed,
                country,
                channel,
                payment,
                productLine,
                status,
                quantity,
                revenueCents - revenueCents * percent / 100);
    }
}
