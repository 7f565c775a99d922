package io.driftscope.findings;

import java.util.Locale;

/** The kinds of finding. Scripts rely on their ids. */
public enum FindingCode {
    MISSING_ROWS,
    EXTRA_ROWS,
    LATE_ARRIVALS,
    REPLAYED_BATCH,
    FAN_OUT,
    DELETED_ROWS,
    DROPPED_PARTITION,
    RESTATEMENT,
    NULL_FLOOD,
    PLACEHOLDER_FLOOD,
    UNIT_CHANGE,
    VALUE_SHIFT,
    RELABELLED_CATEGORY,
    TIME_SHIFT,
    SCHEMA_CHANGE,
    ROLLBACK,
    STALE;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
