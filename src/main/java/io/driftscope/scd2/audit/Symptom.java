package io.driftscope.scd2.audit;

import io.driftscope.duckdb.Sql;
import java.util.Locale;

/** How a fault shows in one entity, where that narrows down its reason. */
public enum Symptom {
    PLAIN(""),
    SAME_START("open versions start together"),
    TOMBSTONE("in a tombstone"),
    TIME_UNMOVED("updated_at did not move"),
    TIME_BACKWARDS("updated_at moved backwards"),
    TIME_NULL("updated_at is NULL"),
    TIME_ADVANCED("updated_at moved on"),
    NEVER_SEEN("never recorded"),
    NOT_REOPENED("closed or deleted, and not reopened");

    private final String label;

    Symptom(String label) {
        this.label = label;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Empty for {@link #PLAIN}. */
    public String label() {
        return label;
    }

    public String sql() {
        return Sql.string(name());
    }
}
