package io.driftscope.segment;

/** A likelihood in which every segment, and the rest of the table, has a level of its own. */
interface Model {
    /** How much each cell counts. */
    double[] weights();

    /** Each cell's level times its weight. */
    double[] totals();

    /** The fit of a group at its own level, up to terms that are the same for every grouping. */
    double fit(CellSums group);

    /** Turns the fit gained by some segments into a log-likelihood ratio. */
    double evidence(double gain, int segments);

    /** Whether a group differs from the rest in a way, and by an amount, that is worth a mention. */
    boolean standsOut(CellSums group, CellSums rest);

    /** Whether a condition that keeps {@code excluded} out of a segment leaves out too little to matter. */
    boolean isNeedless(CellSums segment, CellSums excluded);

    /** The fit gained by giving two groups a level each. */
    default double contrast(CellSums one, CellSums other) {
        return fit(one) + fit(other) - fit(one.plus(other));
    }
}
