package io.driftscope.segment;

/** The sums that a {@link Model} needs of a group of cells. */
record CellSums(double weight, double total) {
    double mean() {
        return weight > 0 ? total / weight : 0;
    }

    CellSums plus(CellSums other) {
        return new CellSums(weight + other.weight, total + other.total);
    }

    CellSums minus(CellSums other) {
        return new CellSums(weight - other.weight, total - other.total);
    }
}
