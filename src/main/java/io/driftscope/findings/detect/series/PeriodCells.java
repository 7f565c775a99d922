package io.driftscope.findings.detect.series;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The values of one period, by the numbers that a {@link GridReader} gives to entities and columns. */
final class PeriodCells {
    private final long period;
    private final BitSet entities = new BitSet();
    private final double[][] values;

    PeriodCells(long period, int columns, int expectedEntities) {
        this.period = period;
        this.values = new double[columns][expectedEntities];
    }

    void put(int entity, double[] row) {
        entities.set(entity);
        for (int column = 0; column < values.length; column++) {
            if (entity >= values[column].length) {
                values[column] = Arrays.copyOf(values[column], entity + entity / 8 + 8);
            }
            values[column][entity] = row[column];
        }
    }

    long period() {
        return period;
    }

    boolean has(int entity) {
        return entities.get(entity);
    }

    IntStream entities() {
        return entities.stream();
    }

    int size() {
        return entities.cardinality();
    }

    /** NaN if the entity has no row, or the row no value. A label's value is a hash of it. */
    double value(int column, int entity) {
        return entities.get(entity) ? values[column][entity] : Double.NaN;
    }

    /** The sum of the values' sizes. */
    double mass(int column, IntStream some) {
        return some.mapToDouble(entity -> Math.abs(value(column, entity)))
                .filter(Double::isFinite)
                .sum();
    }
}
