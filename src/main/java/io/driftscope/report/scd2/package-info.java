/** The sentences, grids and JSON for history (SCD-2) tables. */
package io.driftscope.report.scd2;
