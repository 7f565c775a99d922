package io.driftscope.scan;

import java.util.function.UnaryOperator;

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

    /** The rows of a query over this one. Closing it closes this one. */
    public Relation within(UnaryOperator<String> query) {
        return new Relation(query.apply(sql), cleanUp);
    }

    @Override
    public void close() {
        cleanUp.run();
    }
}
