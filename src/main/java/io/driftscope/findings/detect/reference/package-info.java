/** Detectors of what is wrong with the rows that a load adds to a reference table. */
package io.driftscope.findings.detect.reference;
