/**
 * What the window, the commands, checks and bundles share when they answer a question: the whole question as an
 * {@link io.driftscope.analysis.AnalysisSpec}, and the rules that resolve it against the settings and the clock.
 */
package io.driftscope.analysis;
