package io.driftscope.scd2.audit;

import io.driftscope.duckdb.Sql;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.util.Locale;
import java.util.stream.Stream;

/** What an audit looks for. */
public enum Fault {
    MULTIPLE_OPEN("Several open versions", "more than one open version"),
    INVERTED("Inverted versions", "a version that ends before it starts"),
    ZERO_LENGTH("Zero-length versions", "a version that ends exactly when it starts"),
    OVERLAP("Overlapping versions", "two versions that overlap and are not both open"),
    GAP("Gaps", "time between two versions"),
    REPEATED_ID("Repeated version ids", "a version whose id another version has too"),
    NULL_KEY("NULL keys", "NULL in the key"),
    NULL_START("Versions with no start", "a version whose start is NULL"),
    IDENTICAL("Identical versions", "a version that follows on from another and changes nothing"),
    STALE_OPEN("Deletes left open", "an open version, but no row in the source"),
    MISSED_CHANGE("Missed changes", "a newest open version whose tracked columns differ from the source"),
    MISSING_KEY("Missing keys", "a row in the source, but no open version"),
    CLOSED_EDITED("Closed versions edited", "a closed version that a later commit changed"),
    CLOSED_REMOVED("Closed versions removed", "a closed version that a later commit removed");

    private final String title;
    private final String meaning;

    Fault(String title, String meaning) {
        this.title = title;
        this.meaning = meaning;
    }

    /** The id in JSON and check files. It comes from the constant's name, which must therefore never change. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static Fault withId(String id) {
        return Stream.of(values())
                .filter(fault -> fault.id().equalsIgnoreCase(id.strip().replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> new UserException(
                        "There is no audit fault named " + id + ".",
                        Spelling.advice(id, Stream.of(values()).map(Fault::id).toList())));
    }

    public String title() {
        return title;
    }

    /** A phrase that completes "the key has". */
    public String meaning() {
        return meaning;
    }

    /** A notice fails no audit: deleted keys may return, and a repair has to edit closed versions. */
    public boolean isNotice() {
        return this == GAP || isRewrite();
    }

    public boolean needsSource() {
        return this == STALE_OPEN || this == MISSED_CHANGE || this == MISSING_KEY;
    }

    /** Whether only the table's earlier snapshots show it. */
    public boolean isRewrite() {
        return this == CLOSED_EDITED || this == CLOSED_REMOVED;
    }

    String sql() {
        return Sql.string(name());
    }
}
