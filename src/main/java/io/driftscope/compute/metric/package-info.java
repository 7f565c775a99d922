/**
 * Computes metrics at A and B. Results are kept for each slice, so the next pair of snapshots costs only its new
 * files.
 */
package io.driftscope.compute.metric;
