/** Findings as sentences, grids, JSON and SQL. Each number and quantifier comes from the finding that it describes. */
package io.driftscope.report.findings;
