package io.driftscope.findings.detect.series;

/**
 * The ways in which a cell can leave its series, each with the score from which it counts. The sum of all entities
 * is steadier than one of them, so it needs less.
 */
enum Deviation {
    /** Its score is the number of entities that lost their value together. */
    NULL(0.5, 0.5),
    /** Zero, or another placeholder, in a series that keeps well clear of it. Scored as {@link #NULL} is. */
    PLACEHOLDER(0.5, 0.5),
    /** So many times the highest that is usual. */
    UP(3, 2.5),
    /** So many times smaller than the lowest. */
    DOWN(6, 5),
    /** Below zero, or for a running total backwards, by so many usual amounts. */
    FALL(1, 0.5),
    /** For a flow that is easy to forecast: so many times further from the forecast than it usually gets. */
    OFF_FORECAST(3.5, 3.5),
    /** It breaks an {@link Identity}, and mending that would bring it so many usual errors nearer to its forecast. */
    BREAKS_SUM(3, 3);

    private final double entityBar;
    private final double sumBar;

    Deviation(double entityBar, double sumBar) {
        this.entityBar = entityBar;
        this.sumBar = sumBar;
    }

    double bar(boolean ofSum) {
        return ofSum ? sumBar : entityBar;
    }

    boolean isCount() {
        return this == NULL || this == PLACEHOLDER;
    }
}
