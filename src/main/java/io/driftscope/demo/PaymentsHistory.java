package io.driftscope.demo;

import io.driftscope.demo.random.Traffic;
import io.driftscope.demo.random.Weighted;
import io.driftscope.demo.write.DemoTable;
import io.driftscope.demo.write.TableDefinition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;

/**
 * {@code analytics.payments}: three weeks of nightly loads. In the last one, one provider's amounts are NULL, while the
 * number of rows is as usual.
 */
final class PaymentsHistory {
    static final TableDefinition<PaymentRow> TABLE = new TableDefinition<>(
            "analytics",
            "payments",
            2,
            PartitionSpec.builderFor(PaymentRow.SCHEMA).build(),
            PaymentRow::values);

    private static final String BROKEN_PROVIDER = "adyen";
    private static final int PAYMENTS_A_DAY = 420;
    private static final int MEDIAN_CENTS = 6_000;
    /** A provider settles about one payment in this many a day late. */
    private static final int PAYMENTS_PER_LATE_ONE = 60;

    private static final Weighted<String> METHODS =
            Weighted.of("card", 64).or("wallet", 24).or("transfer", 12);
    private static final Weighted<String> STATUSES =
            Weighted.of("captured", 94).or("failed", 4).or("disputed", 2);

    private final StoryCalendar calendar;
    private final CustomerBase customers;
    private final DemoTable<PaymentRow> table;
    private final Random random = new Random(DemoLake.DATA_SEED);
    private long nextId = 30_400_001;

    PaymentsHistory(StoryCalendar calendar, CustomerBase customers, DemoTable<PaymentRow> table) {
        this.calendar = calendar;
        this.customers = customers;
        this.table = table;
    }

    void addTo(Script script) {
        List<PaymentRow> late = new ArrayList<>();
        for (int daysAgo = OrderBook.DAYS; daysAgo >= 1; daysAgo--) {
            List<PaymentRow> batch = new ArrayList<>(late);
            late.clear();
            for (PaymentRow payment : paymentsOn(calendar.day(daysAgo))) {
                (random.nextInt(PAYMENTS_PER_LATE_ONE) == 0 ? late : batch).add(payment);
            }
            if (daysAgo == 1) {
                batch.replaceAll(payment -> payment.psp().equals(BROKEN_PROVIDER) ? payment.withoutAmount() : payment);
            }
            script.at(calendar.at(daysAgo - 1, "02:00"), () -> table.append(Job.spark("load_payments"), batch));
        }
    }

    /** The day's volume varies, and so does each provider's share of it. */
    private List<PaymentRow> paymentsOn(LocalDate day) {
        Weighted<String> providers = Weighted.of("stripe", about(48, 0.08))
                .or(BROKEN_PROVIDER, about(27, 0.08))
                .or("paypal", about(17, 0.08))
                .or("klarna", about(8, 0.08));
        List<Instant> times = Stream.generate(() -> Traffic.moment(day, LocalTime.MAX, random))
                .limit(about(PAYMENTS_A_DAY * Traffic.on(day), 0.06))
                .sorted()
                .toList();
        List<Customer> payers = customers.established();
        List<PaymentRow> payments = new ArrayList<>();
        for (Instant paid : times) {
            payments.add(new PaymentRow(
                    nextId++,
                    payers.get(random.nextInt(payers.size())),
                    paid,
                    providers.draw(random),
                    METHODS.draw(random),
                    STATUSES.draw(random),
                    (long) about(MEDIAN_CENTS, 0.7)));
        }
        return payments;
    }

    /** A log-normal draw. */
    private int about(double median, double spread) {
        return (int) Math.round(median * StrictMath.exp(spread * random.nextGaussian()));
    }
}
