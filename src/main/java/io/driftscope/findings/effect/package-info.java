/** Measures a finding's effect on any metric, by undoing it in the rows and computing the metric again. */
package io.driftscope.findings.effect;
