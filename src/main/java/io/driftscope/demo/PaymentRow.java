package io.driftscope.demo;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A row of {@code analytics.payments}. {@code psp} is the payment service provider. */
record PaymentRow(
        long id,
        Customer customer,
        Instant paid,
        String psp,
        String method,
        String status,
        @Nullable Long cents) {
    static final Schema SCHEMA = new Schema(
            List.of(
                    required(1, "payment_id", Types.LongType.get()),
                    optional(2, "customer_id", Types.LongType.get()),
                    required(3, "payment_date", Types.DateType.get()),
                    optional(4, "paid_at", Types.TimestampType.withZone()),
                    optional(5, "country", Types.StringType.get()),
                    optional(6, "psp", Types.StringType.get()),
                    optional(7, "method", Types.StringType.get()),
                    optional(8, "status", Types.StringType.get()),
                    optional(9, "amount", Types.DecimalType.of(12, 2))),
            Set.of(1));

    List<?> values() {
        OffsetDateTime utc = paid.atOffset(ZoneOffset.UTC);
        return Arrays.asList(
                id,
                customer.id(),
                utc.toLocalDate(),
                utc,
                customer.country(),
                psp,
                method,
                status,
                cents == null ? null : BigDecimal.valueOf(cents, 2));
    }

    PaymentRow withoutAmount() {
        return new PaymentRow(id, customer, paid, psp, method, status, null);
    }
}
