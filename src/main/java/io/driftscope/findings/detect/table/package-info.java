/** Detectors that need only the table's metadata. */
package io.driftscope.findings.detect.table;
