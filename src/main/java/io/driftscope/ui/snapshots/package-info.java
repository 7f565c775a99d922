/** The list of runs and snapshots, and the choice of A and B. */
package io.driftscope.ui.snapshots;
