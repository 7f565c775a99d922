/** A metric by event day, with the range that earlier days make usual. It illustrates findings, and makes none. */
package io.driftscope.findings.daily;
