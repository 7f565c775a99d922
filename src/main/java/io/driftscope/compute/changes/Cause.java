package io.driftscope.compute.changes;

import java.util.Locale;

/** Why a part of a delta is there. The ids are promised to scripts. */
public enum Cause {
    NEW("Rows with a key that A lacks"),
    LATE("New rows for days before the latest in A"),
    DUPLICATE("Extra copies of a key"),
    RESTATED("Updated rows that stay in their group and inside the filter"),
    MOVED("Updated rows that change group or cross the filter"),
    DEDUPLICATED("Deleted copies of a key that B still has"),
    DELETED("Rows with a key that B lacks"),
    LOOKUP("Rows of A that a lookup's commit gave other values"),
    SCHEMA("No rows: a name in the question means another column, or type, at B"),
    OTHER("No rows: rounding, or a metric that is NULL on one side");

    private final String meaning;

    Cause(String meaning) {
        this.meaning = meaning;
    }

    public static Cause of(String id) {
        return valueOf(id.toUpperCase(Locale.ROOT));
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String meaning() {
        return meaning;
    }

    public boolean hasRows() {
        return this != SCHEMA && this != OTHER;
    }

    public boolean isUpdate() {
        return this == RESTATED || this == MOVED;
    }

    public boolean isInsert() {
        return this == NEW || this == LATE || this == DUPLICATE;
    }
}
