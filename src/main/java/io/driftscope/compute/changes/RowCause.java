package io.driftscope.compute.changes;

import java.util.Locale;

/** Why a row changed, or for {@link #SCHEMA} why a metric moved without any. */
public enum RowCause {
    NEW,
    LATE,
    DUPLICATE,
    RESTATED,
    MOVED,
    DEDUPLICATED,
    DELETED,
    LOOKUP,
    SCHEMA;

    /** As scripts and {@link AskedChanges#CAUSE} have it, so a constant must never be renamed. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static RowCause of(String id) {
        return valueOf(id.toUpperCase(Locale.ROOT));
    }
}
