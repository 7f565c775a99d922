package io.driftscope.analysis;

import io.driftscope.compute.Cost;
import io.driftscope.verify.Assessment;
import java.util.function.Function;

/** A result, which never goes without its verdict and what it took to compute. */
public record Assessed<T>(T value, Assessment assessment, Cost cost) {
    public <R> Assessed<R> map(Function<T, R> change) {
        return new Assessed<>(change.apply(value), assessment, cost);
    }
}
