package io.driftscope.catalog;

import java.time.Instant;

/** An instant at which a history table is looked at. A version holds from its start up to, but not at, its end. */
public record Validity(HistoryColumns columns, Instant at) {}
