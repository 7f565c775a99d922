package io.driftscope.demo;

import io.driftscope.demo.write.DemoTable;
import io.driftscope.demo.write.TableDefinition;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotRef;

/** {@code analytics.orders}: a week of routine, then the incident. */
record OrdersHistory(StoryCalendar calendar, OrderBook orders, DemoTable<OrderRow> table) {
    static final TableDefinition<OrderRow> TABLE = new TableDefinition<>(
            "analytics",
            "orders",
            2,
            PartitionSpec.builderFor(OrderRow.SCHEMA).identity("order_date").build(),
            OrderRow::values);

    private static final Job INGEST = Job.spark("ingest_orders");
    private static final String MAIN = SnapshotRef.MAIN_BRANCH;
    private static final String TRIAL_BRANCH = "marketplace_fees";

    void addTo(Script script) {
        addLoads(script);
        addUpkeep(script);
        addRolledBackMistake(script);
        addTrialBranch(script);
        addIncident(script);
    }

    private void addLoads(Script script) {
        List<OrderFeed.Batch> batches = new OrderFeed(calendar, orders).batches();
        OrderFeed.Batch backfill = batches.get(0);
        script.at(backfill.time(), () -> table.append(Job.spark("orders_backfill"), backfill.rows()));
        batches.stream().skip(1).forEach(batch -> script.at(batch.time(), () -> load(batch)));
    }

    private void load(OrderFeed.Batch batch) {
        if (batch.corrected().isEmpty()) {
            table.append(INGEST, batch.rows());
        } else {
            table.mergeOnRead(INGEST, order -> batch.corrected().contains(order.id()), batch.rows());
        }
    }

    private void addUpkeep(Script script) {
        script.at(calendar.at(5, "10:30"), () -> table.renameColumn("pay_method", "payment"));
        script.at(
                calendar.at(2, "07:15"),
                () -> table.mergeOnRead(
                        Job.trino("dbt_prod"), order -> order.status().equals(OrderBook.TEST_STATUS), List.of()));
        script.at(calendar.at(1, "23:59:30"), () -> table.tag("day_close"));
    }

    /** A job takes tax off British revenue that was already net of it. */
    private void addRolledBackMistake(Script script) {
        LocalDate day = calendar.day(5);
        script.at(
                calendar.at(4, "15:20"),
                () -> table.copyOnWrite(
                        Job.spark("vat_restatement"),
                        MAIN,
                        reduce(20, order -> order.isFrom("GB") && order.day().equals(day))));
        script.at(calendar.at(4, "15:47"), table::rollBackLastCommit);
    }

    /** Finance tries out revenue net of the marketplace's fee, a day at a time and away from the dashboards. */
    private void addTrialBranch(Script script) {
        script.at(calendar.at(3, "14:00"), () -> table.branch(TRIAL_BRANCH));
        script.at(calendar.at(3, "14:05"), () -> deductFees(calendar.day(4)));
        script.at(calendar.at(3, "16:40"), () -> deductFees(calendar.day(5)));
    }

    private void deductFees(LocalDate day) {
        table.copyOnWrite(
                Job.spark("fee_model_trial"),
                TRIAL_BRANCH,
                reduce(
                        12,
                        order -> order.channel().equals("marketplace")
                                && order.day().equals(day)));
    }

    private void addIncident(Script script) {
        LocalDate yesterday = calendar.day(1);
        script.at(calendar.at(0, "12:58"), () -> table.append(INGEST, orders.replayed()));
        script.at(calendar.at(0, "13:14"), () -> table.append(Job.spark("crm_backfill"), orders.late()));
        // This mixes some of the copies into the files of their originals, so that dropping the replayed files would
        // not repair the table.
        script.at(
                calendar.at(0, "13:20"),
                () -> table.compact(
                        Job.spark("compact_orders"), order -> order.day().equals(yesterday)));
        script.at(calendar.at(0, "13:25"), this::restateRefunds);
        script.at(calendar.at(0, "13:32"), this::removeDuplicates);
    }

    private void restateRefunds() {
        Set<Long> ids = orders.refunded().stream().map(OrderRow::id).collect(Collectors.toSet());
        table.mergeOnRead(Job.spark("refunds_merge"), order -> ids.contains(order.id()), orders.refunded());
    }

    private void removeDuplicates() {
        Set<Long> seen = new HashSet<>();
        table.copyOnWrite(
                Job.spark("dbt_fct_orders"),
                MAIN,
                rows -> rows.stream().filter(order -> seen.add(order.id())).toList());
    }

    private static UnaryOperator<List<OrderRow>> reduce(int percent, Predicate<OrderRow> matches) {
        return rows -> rows.stream()
                .map(order -> matches.test(order) ? order.lessPercent(percent) : order)
                .toList();
    }
}
