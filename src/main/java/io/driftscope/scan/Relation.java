package io.driftscope.scan;

/**
 * Slices as a query: their live rows, with {@link #SLICE} and the bound columns under their slots. Closing it drops
 * the tables that it set up.
 */
public final class Relation implements AutoCloseable {
    /** The position of a row's slice in the list that was read. */
    public static final String SLICE = "_slice";

    private final String sql;
    private final Runnable cleanUp;

    Relation(String sql, Runnable cleanUp) {
        this.sql = sql;
        this.cleanUp = cleanUp;
    }

    public String sql() {
        return sql;
    }

    @Override
    public void close() {
        cleanUp.run();
    }
}
