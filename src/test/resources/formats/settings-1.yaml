version: 1
canonical_engine: warehouse
cache_size: 5GB
ask_before_downloading: 2GB
owner: Analytics engineering
engines:
  warehouse:
    type: trino
    properties:
      url: http://127.0.0.1:8080
catalogs:
  prod:
    governed: true
    properties:
      type: rest
      uri: http://127.0.0.1:8181
      token: ${PROD_TOKEN}
tables:
  prod.analytics.orders:
    metrics: [sum(net_revenue), count(*)]
    dimensions: [country]
    key: [order_id]
    event_time: order_date
    ignore: [_loaded_at]
    engine_tables:
      warehouse: iceberg.analytics.orders
  lake/analytics/orders:
    kpis:
      Weekly revenue:
        metric: sum(net_revenue)
        by: [r.region]
        join:
          - {alias: r, table: lake/crm/accounts, condition: customer_id = r.customer_id}
        period: week
        format: +0.0%
