/** The Deltas tab: the change by group. */
package io.driftscope.ui.deltas;
