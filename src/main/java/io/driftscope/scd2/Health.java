package io.driftscope.scd2;

import io.driftscope.compute.Cost;
import java.util.List;

/**
 * How well a snapshot is set up, apart from any fault in its rows.
 *
 * @param steps how many versions follow on from another live one
 * @param drivers the columns that changed in any of them, the busiest first
 */
public record Health(long steps, List<Driver> drivers, List<Sign> signs, Cost cost) {
    /**
     * A column that causes versions.
     *
     * @param alone the steps in which nothing else changed, {@code updated_at} aside
     */
    public record Driver(String column, long changed, long alone, boolean noisy) {}

    public enum State {
        GOOD,
        WARNING,
        UNKNOWN
    }

    /**
     * One aspect of the snapshot.
     *
     * @param id as scripts see it
     */
    public record Sign(String id, String title, State state, String text) {}
}
