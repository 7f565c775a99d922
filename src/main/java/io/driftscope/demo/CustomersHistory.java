package io.driftscope.demo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.driftscope.demo.write.DemoTable;
import io.driftscope.demo.write.DemoWarehouse;
import io.driftscope.demo.write.TableDefinition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;

/**
 * {@code raw.customers} with its nightly changes, dbt's snapshot of it, and a hand-made twin of that. Three things go wrong:
 * a run is started twice, a script changes rows without their {@code updated_at}, and deleted customers stay open.
 */
final class CustomersHistory {
    static final TableDefinition<Customer> TABLE = new TableDefinition<>(
            "raw", "customers", 2, PartitionSpec.builderFor(Customer.SCHEMA).build(), Customer::values);

    static final int DAYS_SINCE_DOUBLE_RUN = 3;
    static final String SECOND_RUN = "02:03";

    private static final List<String> PLANS = List.of("free", "plus", "pro");
    private static final int REGULARS = 1500;
    private static final int CHANGES_A_NIGHT = 140;
    private static final int DOUBLED = 12;
    private static final int UNSTAMPED = 9;
    private static final int ERASED = 5;

    private final StoryCalendar calendar;
    private final CustomerBase customers;
    private final DemoTable<Customer> source;
    private final DemoTable<CustomerVersion> snapshot;
    private final DemoTable<CustomerVersion> legacy;
    private final Job stream;
    private final Random random = new Random(DemoLake.DATA_SEED);
    private final NavigableMap<Long, Customer> current = new TreeMap<>();
    private final Map<Long, Customer> open = new TreeMap<>();
    private final List<CustomerVersion> closed = new ArrayList<>();
    private List<Customer> lastRecorded = List.of();

    CustomersHistory(StoryCalendar calendar, CustomerBase customers, DemoWarehouse warehouse) {
        this.calendar = calendar;
        this.customers = customers;
        this.source = warehouse.create(TABLE);
        this.snapshot = warehouse.create(CustomerVersion.SNAPSHOT);
        this.legacy = warehouse.create(CustomerVersion.LEGACY);
        this.stream = Job.flink(calendar.tablesCreated());
    }

    void addTo(Script script) {
        script.at(
                calendar.at(8, "23:40"),
                () -> source.append(Job.spark("crm_initial_load"), remembered(customers.established())));
        script.at(
                calendar.at(5, "00:05"),
                () -> source.append(stream, remembered(customers.newcomersOn(calendar.day(6)))));
        script.at(
                calendar.at(3, "00:05"),
                () -> source.append(stream, remembered(customers.newcomersOn(calendar.day(4)))));
        script.at(calendar.at(5, "01:30"), this::runSnapshot);
        for (int daysAgo = 4; daysAgo >= 0; daysAgo--) {
            Instant sync = calendar.at(daysAgo, "01:00");
            script.at(sync, () -> source.upsert(stream, remembered(planChanges(sync)), Customer::id));
            script.at(calendar.at(daysAgo, "02:00"), this::runSnapshot);
        }
        script.at(
                calendar.at(DAYS_SINCE_DOUBLE_RUN, SECOND_RUN),
                () -> snapshot.append(
                        Job.trino("dbt_prod"),
                        lastRecorded.stream()
                                .filter(customer -> !isRegular(customer))
                                .limit(DOUBLED)
                                .map(customer -> new CustomerVersion(customer, null))
                                .toList()));
        script.at(calendar.at(2, "16:10"), this::fixSegments);
        script.at(calendar.at(1, "09:20"), this::erase);
        script.at(
                calendar.at(0, "03:00"),
                () -> legacy.append(
                        Job.spark("legacy_customer_history"),
                        Stream.concat(
                                        closed.stream(),
                                        open.values().stream()
                                                .map(customer -> new CustomerVersion(
                                                        customer,
                                                        current.containsKey(customer.id())
                                                                ? null
                                                                : calendar.at(1, "09:20"))))
                                .toList()));
    }

    private List<Customer> remembered(List<Customer> rows) {
        rows.forEach(customer -> current.put(customer.id(), customer));
        return rows;
    }

    /** The first customers change often, so that some have many versions. */
    private boolean isRegular(Customer customer) {
        return customer.id() < current.firstKey() + (REGULARS / 10);
    }

    private List<Customer> planChanges(Instant sync) {
        return random.longs(CHANGES_A_NIGHT, 0, REGULARS)
                .map(offset -> offset % 2 == 0 ? offset / 10 : offset)
                .distinct()
                .mapToObj(offset -> requireNonNull(current.get(current.firstKey() + offset)))
                .map(customer -> customer.movedTo(
                        PLANS.get((PLANS.indexOf(customer.plan()) + (random.nextInt(4) == 0 ? 2 : 1)) % PLANS.size()),
                        sync.minusSeconds(60L * (5 + random.nextInt(1200)))))
                .toList();
    }

    private void fixSegments() {
        source.upsert(
                Job.trino("support_tools"),
                remembered(current.values().stream()
                        .skip(REGULARS)
                        .filter(customer -> customer.segment().equals("consumer"))
                        .limit(UNSTAMPED)
                        .map(customer -> new Customer(
                                customer.id(),
                                customer.country(),
                                "small_business",
                                customer.plan(),
                                customer.signedUp(),
                                customer.updated()))
                        .toList()),
                Customer::id);
    }

    private void erase() {
        Set<Long> ids = current.descendingKeySet().stream().limit(ERASED).collect(toSet());
        current.keySet().removeAll(ids);
        source.mergeOnRead(Job.spark("gdpr_erasure"), customer -> ids.contains(customer.id()), List.of());
    }

    /** dbt's timestamp strategy, with hard deletes ignored. */
    private void runSnapshot() {
        lastRecorded = current.values().stream()
                .filter(customer -> !open.containsKey(customer.id())
                        || open.get(customer.id()).updated().isBefore(customer.updated()))
                .toList();
        Set<Long> changed = lastRecorded.stream().map(Customer::id).collect(toSet());
        List<CustomerVersion> rows = new ArrayList<>();
        for (Customer customer : lastRecorded) {
            Optional.ofNullable(open.put(customer.id(), customer))
                    .map(earlier -> new CustomerVersion(earlier, customer.updated()))
                    .ifPresent(ended -> {
                        rows.add(ended);
                        closed.add(ended);
                    });
            rows.add(new CustomerVersion(customer, null));
        }
        if (closed.isEmpty()) {
            snapshot.append(Job.trino("dbt_prod"), rows);
        } else {
            snapshot.mergeOnRead(
                    Job.trino("dbt_prod"),
                    version -> version.until() == null
                            && changed.contains(version.customer().id()),
                    rows);
        }
    }
}
