/** Finds the faults of a history table, and traces each to the run that caused it. */
package io.driftscope.scd2.audit;
