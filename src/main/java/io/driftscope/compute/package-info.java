/**
 * Answers questions about a table. A {@link io.driftscope.compute.TableSession} owns one DuckDB database, binds each
 * question to its two versions, and computes histories.
 */
package io.driftscope.compute;
