/** The sentences, grids and JSON for explanations and histories. */
package io.driftscope.report.explain;
