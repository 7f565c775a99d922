version: 1
checks:
  - name: revenue is stable
    table: lake/analytics/orders
    from: main~3
    metric: sum(net_revenue)
    by: [country]
    where: quantity > 0
    max_change: 2%
  - name: orders keep coming
    table: lake/analytics/orders
    metric: count(*)
    max_change: 100000
