"""Writes sales.orders with PyIceberg into each catalog that the .pyiceberg.yaml in $PYICEBERG_HOME names."""

import sys
from decimal import Decimal

import pyarrow as pa
from pyiceberg.catalog import load_catalog

SCHEMA = pa.schema([("id", pa.int64()), ("country", pa.string()), ("amount", pa.decimal128(10, 2))])


def rows(*values):
    return pa.Table.from_pylist([{"id": i, "country": c, "amount": Decimal(a)} for i, c, a in values], SCHEMA)


for name in sys.argv[1:]:
    catalog = load_catalog(name)
    catalog.create_namespace("sales")
    orders = catalog.create_table("sales.orders", SCHEMA)
    orders.append(rows((1, "DE", "10.00"), (2, "FR", "20.00"), (3, "DE", "5.50")))
    orders.append(rows((4, "BR", "7.25")))
    orders.delete("id = 1")
