package io.driftscope.findings;

/** What a table's rows are, which decides what is usual for it. */
public enum TableForm {
    /** Events, which arrive at a steady pace by appends, merges or rebuilds. */
    EVENTS,
    /** Aggregates: one row for each period and entity. */
    TIME_SERIES,
    /** One row for each entity, most of which every run overwrites. Its runs are its periods. */
    CURRENT_STATE,
    /** Anything else, such as a reference list or a list of fixtures. */
    REFERENCE
}
