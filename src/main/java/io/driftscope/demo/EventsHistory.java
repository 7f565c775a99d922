package io.driftscope.demo;

import io.driftscope.demo.write.DemoTable;
import io.driftscope.demo.write.TableDefinition;
import java.time.Instant;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;

/** {@code raw.order_events}: the last two days of what feeds the orders, a minute ahead of them. */
record EventsHistory(StoryCalendar calendar, OrderBook orders, DemoTable<OrderRow> table) {
    static final TableDefinition<OrderRow> TABLE = new TableDefinition<>(
            "raw",
            "order_events",
            2,
            PartitionSpec.builderFor(new Schema(OrderRow.SCHEMA.columns())).build(),
            OrderRow::values);

    void addTo(Script script) {
        Job stream = Job.flink(calendar.tablesCreated());
        Instant noon = calendar.at(0, OrderSizing.LAST_LOAD.toString());
        script.at(
                noon.minusSeconds(1),
                () -> table.append(stream, orders.placedBetween(calendar.at(1, "00:00"), noon.minusSeconds(1))));
        script.at(calendar.at(0, "12:57"), () -> table.append(stream, orders.replayed()));
        script.at(calendar.at(0, "13:13"), () -> table.append(Job.spark("crm_export"), orders.late()));
    }
}
