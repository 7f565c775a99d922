/** Finds the run that made a change, the run that a repair undid, and who wrote each. */
package io.driftscope.explain.blame;
