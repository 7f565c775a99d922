package io.driftscope.demo;

import java.util.List;
import java.util.Map;

/** The demo's dbt project, in the form of a manifest. */
final class DbtProject {
    static final String ORDERS = "model.shop.fct_orders";
    static final String DAILY_REVENUE = "model.shop.revenue_daily";
    static final String SNAPSHOT = "snapshot.shop.customers_snapshot";
    static final String EVENTS = "source.shop.raw.order_events";
    static final String CUSTOMERS = "source.shop.raw.customers";

    static final String ORDERS_CODE = """
      -- ingest_orders appends during the day. This rewrites the recent days with one row for each order.
      select * from {{ ref('stg_orders') }}
      where copy_number = 1
      {% if is_incremental() %}
        and order_date >= current_date - interval '7' day
      {% endif %}
      """;
    static final String ORDERS_CODE_WITHOUT_TESTS =
            ORDERS_CODE.replace("copy_number = 1\n", "copy_number = 1\n  and order_status <> 'test'\n");

    private static final String STAGED = "model.shop.stg_orders";
    private static final String STAGED_CODE = """
      select events.*, customers.country,
        row_number() over (partition by order_id order by loaded_at desc) as copy_number
      from {{ source('raw', 'order_events') }} as events
      left join {{ source('raw', 'customers') }} as customers using (customer_id)
      """;
    private static final String DAILY_REVENUE_CODE = """
      select order_date, country, sum(net_revenue) as net_revenue
      from {{ ref('fct_orders') }}
      {% if is_incremental() %}
      where order_date >= (select max(order_date) - interval '1' day from {{ this }})
      {% endif %}
      group by 1, 2
      """;

    private DbtProject() {}

    static Map<String, Object> manifest(Map<String, Object> metadata, String ordersCode) {
        return Map.of(
                "metadata", metadata,
                "nodes",
                        Map.of(
                                SNAPSHOT,
                                Map.of(
                                        "resource_type",
                                        "snapshot",
                                        "name",
                                        "customers_snapshot",
                                        "database",
                                        "lake",
                                        "schema",
                                        "snapshots",
                                        "alias",
                                        "customers_snapshot",
                                        "original_file_path",
                                        "snapshots/customers_snapshot.sql",
                                        "raw_code",
                                        "select * from {{ source('raw', 'customers') }}",
                                        "config",
                                        Map.of(
                                                "materialized",
                                                "snapshot",
                                                "strategy",
                                                "timestamp",
                                                "updated_at",
                                                "updated_at",
                                                "unique_key",
                                                "customer_id"),
                                        "depends_on",
                                        Map.of("nodes", List.of(CUSTOMERS))),
                                STAGED,
                                model(
                                        "stg_orders",
                                        "stg_orders",
                                        STAGED_CODE,
                                        Map.of("materialized", "view"),
                                        List.of(EVENTS, CUSTOMERS)),
                                ORDERS,
                                model(
                                        "fct_orders",
                                        "orders",
                                        ordersCode,
                                        incremental(List.of("order_id")),
                                        List.of(STAGED)),
                                DAILY_REVENUE,
                                model(
                                        "revenue_daily",
                                        "revenue_daily",
                                        DAILY_REVENUE_CODE,
                                        incremental(List.of("order_date", "country")),
                                        List.of(ORDERS))),
                "sources",
                        Map.of(
                                EVENTS,
                                source("order_events", "loaded_at"),
                                CUSTOMERS,
                                source("customers", "updated_at")),
                "exposures",
                        Map.of(
                                "exposure.shop.weekly_revenue",
                                Map.of(
                                        "name",
                                        "weekly_revenue",
                                        "label",
                                        "Weekly revenue",
                                        "type",
                                        "dashboard",
                                        "owner",
                                        Map.of("name", "Finance"),
                                        "depends_on",
                                        Map.of("nodes", List.of(ORDERS, DAILY_REVENUE)))));
    }

    private static Map<String, Object> incremental(List<String> key) {
        return Map.of("materialized", "incremental", "incremental_strategy", "merge", "unique_key", key);
    }

    private static Map<String, Object> model(
            String name, String alias, String code, Map<String, Object> config, List<String> parents) {
        return Map.of(
                "resource_type",
                "model",
                "name",
                name,
                "database",
                "lake",
                "schema",
                "analytics",
                "alias",
                alias,
                "original_file_path",
                "models/" + name + ".sql",
                "raw_code",
                code,
                "config",
                config,
                "depends_on",
                Map.of("nodes", parents));
    }

    private static Map<String, Object> source(String name, String loadedAt) {
        return Map.of(
                "resource_type",
                "source",
                "source_name",
                "raw",
                "name",
                name,
                "database",
                "lake",
                "schema",
                "raw",
                "identifier",
                name,
                "loaded_at_field",
                loadedAt);
    }
}
