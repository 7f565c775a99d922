package io.driftscope.findings.profile;

/** What a load did to a row, net of rewrites. A table of changes has it under {@code _kind}. */
// Ordinals stand for the constants in arrays and in our own SQL.
@SuppressWarnings("EnumOrdinal")
public enum RowKind {
    INSERTED,
    /** Inserted with a key that the table has already, on the same event day. */
    COPY,
    DELETED,
    /** Deleted while the table keeps another row with its key or, without a key, an equal row. */
    REMOVED_COPY,
    UPDATED;

    public String literal() {
        return Integer.toString(ordinal());
    }

    public String test() {
        return "_kind = " + literal();
    }
}
