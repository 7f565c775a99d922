/** Turns snapshots into DuckDB relations. Iceberg plans the slices, and DuckDB reads them. */
package io.driftscope.scan;
