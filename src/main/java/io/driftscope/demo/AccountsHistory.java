package io.driftscope.demo;

import static java.util.stream.Collectors.toSet;

import io.driftscope.demo.write.DemoTable;
import io.driftscope.demo.write.TableDefinition;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.types.Types;

/** {@code crm.accounts}: each customer's sales region. A remapping moves revenue between regions with no commit to the orders. */
record AccountsHistory(StoryCalendar calendar, CustomerBase customers, DemoTable<Account> table) {
    record Account(long customerId, String region) {}

    static final TableDefinition<Account> TABLE = new TableDefinition<>(
            "crm",
            "accounts",
            2,
            PartitionSpec.builderFor(new Schema(
                            List.of(
                                    Types.NestedField.required(1, "customer_id", Types.LongType.get()),
                                    Types.NestedField.optional(2, "region", Types.StringType.get())),
                            Set.of(1)))
                    .build(),
            account -> List.of(account.customerId(), account.region()));

    private static final int REMAPPED = 400;

    void addTo(Script script) {
        script.at(
                calendar.at(8, "23:45"),
                () -> table.append(
                        Job.spark("crm_initial_load"),
                        customers.established().stream()
                                .map(customer -> new Account(customer.id(), regionOf(customer.country())))
                                .toList()));
        Set<Long> moved = customers.established().stream()
                .filter(customer -> customer.country().equals("IN"))
                .limit(REMAPPED)
                .map(Customer::id)
                .collect(toSet());
        script.at(
                calendar.at(0, "13:42"),
                () -> table.copyOnWrite(
                        Job.spark("territory_remap"),
                        SnapshotRef.MAIN_BRANCH,
                        rows -> rows.stream()
                                .map(account -> moved.contains(account.customerId())
                                        ? new Account(account.customerId(), "EMEA")
                                        : account)
                                .toList()));
    }

    private static String regionOf(String country) {
        return switch (country) {
            case "US", "CA" -> "North America";
            case "BR", "MX" -> "Latin America";
            case "DE", "GB", "FR" -> "EMEA";
            default -> "APAC";
        };
    }
}
