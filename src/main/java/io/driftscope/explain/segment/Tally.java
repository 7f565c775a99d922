package io.driftscope.explain.segment;

/** The sums that a {@link Model} needs of a group of cells. */
record Tally(double weight, double total) {
    double mean() {
        return weight > 0 ? total / weight : 0;
    }

    Tally plus(Tally other) {
        return new Tally(weight + other.weight, total + other.total);
    }

    Tally minus(Tally other) {
        return new Tally(weight - other.weight, total - other.total);
    }
}
