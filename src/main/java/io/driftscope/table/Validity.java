package io.driftscope.table;

import java.time.Instant;

/** An instant at which a history table is looked at. A version holds from its start up to, but not at, its end. */
public record Validity(Scd2Columns columns, Instant at) {}
