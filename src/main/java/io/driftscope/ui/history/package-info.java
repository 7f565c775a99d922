/** The chart of the metric after each run. */
package io.driftscope.ui.history;
