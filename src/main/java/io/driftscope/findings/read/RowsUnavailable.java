package io.driftscope.findings.read;

/** Rows that the search needs cannot be had. The message says why, in whole sentences. */
public final class RowsUnavailable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RowsUnavailable(String cause) {
        super(cause);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
