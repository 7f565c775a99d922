package io.driftscope.table;

import java.time.Instant;

/**
 * An instant at which a history table is read. A version is valid from its start (inclusive) to its end (exclusive).
 */
public record Validity(Scd2Columns columns, Instant at) {}
