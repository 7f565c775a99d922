package io.driftscope.findings.effect;

/** A quantity that is estimated, with its standard deviation. */
public record Uncertain(double expected, double deviation) {
    public double at(Draw draw) {
        return expected + draw.deviation() * deviation;
    }
}
