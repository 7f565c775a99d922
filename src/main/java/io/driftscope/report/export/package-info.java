/** Writes rows as CSV, Parquet, JSON Lines and XLSX. */
package io.driftscope.report.export;
