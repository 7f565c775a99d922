package io.driftscope.compute.changes;

import io.driftscope.duckdb.Sql;
import java.util.Locale;

/** What became of a row between A and B. */
public enum ChangeKind {
    INSERTED,
    DELETED,
    UPDATED;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** SQL that is true for a change of this kind. */
    public String test() {
        return ChangeSet.KIND + " = " + literal();
    }

    String literal() {
        return Sql.string(name());
    }
}
