package io.driftscope.file;

/** What is written to a file that a user names. It decides what that file may hold beforehand. */
public enum OutputKind {
    /** Rows as CSV, Parquet, JSON Lines or XLSX. */
    EXPORT("an export"),
    /** The results of checks, or a runbook. */
    REPORT("a report"),
    BASELINE("a baseline"),
    BUNDLE("a bundle"),
    CHECK_FILE("a check file");

    private final String noun;

    OutputKind(String noun) {
        this.noun = noun;
    }

    String noun() {
        return noun;
    }
}
