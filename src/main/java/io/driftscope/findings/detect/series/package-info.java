/**
 * Detectors for tables with one row for each period and entity, and for tables whose runs are their periods. Each new
 * value is compared with the same entity's earlier ones.
 */
package io.driftscope.findings.detect.series;
