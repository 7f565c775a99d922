package io.driftscope.demo;

import java.time.Instant;
import java.util.List;
import org.apache.iceberg.PartitionSpec;

/** {@code raw.customers}: a first load, sign-ups, and an upsert with equality deletes. */
record CustomersHistory(StoryCalendar calendar, CustomerBase customers, DemoTable<Customer> table) {
    static final TableDefinition<Customer> TABLE = new TableDefinition<>(
            "raw", "customers", 2, PartitionSpec.builderFor(Customer.SCHEMA).build(), Customer::values);

    void addTo(Script script) {
        Job stream = Job.flink(calendar.tablesCreated());
        script.at(calendar.at(8, "23:40"), () -> table.append(Job.spark("crm_initial_load"), customers.established()));
        script.at(calendar.at(5, "00:05"), () -> table.append(stream, customers.newcomersOn(calendar.day(6))));
        script.at(calendar.at(3, "00:05"), () -> table.append(stream, customers.newcomersOn(calendar.day(4))));
        script.at(calendar.at(1, "11:30"), () -> table.upsert(stream, upgrades(calendar.at(1, "11:29")), Customer::id));
    }

    /** A promotion moves British small businesses off the free plan. */
    private List<Customer> upgrades(Instant when) {
        return customers.established().stream()
                .filter(customer -> customer.country().equals("GB")
                        && customer.segment().equals("small_business")
                        && customer.plan().equals("free"))
                .map(customer -> customer.movedTo("plus", when))
                .toList();
    }
}
