/** The sandboxed DuckDB database, and quoting for its SQL. */
package io.driftscope.duckdb;
