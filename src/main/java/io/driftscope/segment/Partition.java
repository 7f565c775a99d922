package io.driftscope.segment;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** The cells shared out among some rules and the rest. A cell that meets several rules belongs to the first. */
final class Partition {
    /** The evidence that a segment needs beyond the luckiest of its rivals. */
    private static final double SEGMENT_COST = 2.5;

    private static final double CONDITION_COST = 1;

    private final Cube cube;
    private final Model model;
    private final List<Rule> rules;
    private final List<CellSums> segmentSums;
    private final BitSet taken;
    private final CellSums rest;
    private final double gain;

    private Partition(
            Cube cube,
            Model model,
            List<Rule> rules,
            List<CellSums> segmentSums,
            BitSet taken,
            CellSums rest,
            double gain) {
        this.cube = cube;
        this.model = model;
        this.rules = rules;
        this.segmentSums = segmentSums;
        this.taken = taken;
        this.rest = rest;
        this.gain = gain;
    }

    static Partition whole(Cube cube, Model model) {
        CellSums all = new CellSums(
                Arrays.stream(model.weights()).sum(),
                Arrays.stream(model.totals()).sum());
        return new Partition(cube, model, List.of(), List.of(), new BitSet(), all, 0);
    }

    Partition with(List<Rule> more) {
        Partition partition = this;
        for (Rule rule : more) {
            partition = partition.with(rule);
        }
        return partition;
    }

    Partition with(Rule rule) {
        CellSums sums = free(rule);
        BitSet nowTaken = (BitSet) taken.clone();
        for (int cell : cube.members(rule)) {
            nowTaken.set(cell);
        }
        return new Partition(
                cube,
                model,
                Stream.concat(rules.stream(), Stream.of(rule)).toList(),
                Stream.concat(segmentSums.stream(), Stream.of(sums)).toList(),
                nowTaken,
                rest.minus(sums),
                gain + gainOf(sums));
    }

    List<Rule> rules() {
        return rules;
    }

    CellSums sumsOf(int segment) {
        return segmentSums.get(segment);
    }

    CellSums rest() {
        return rest;
    }

    double gain() {
        return gain;
    }

    BitSet taken() {
        return taken;
    }

    /** The cells of a rule that no segment has taken. */
    CellSums free(Rule rule) {
        double[] weights = model.weights();
        double[] totals = model.totals();
        double weight = 0;
        double total = 0;
        for (int cell : cube.members(rule)) {
            if (!taken.get(cell)) {
                weight += weights[cell];
                total += totals[cell];
            }
        }
        return new CellSums(weight, total);
    }

    double gainOf(Rule rule) {
        return gainOf(free(rule));
    }

    /** The gain of a rule without the one cell that does most for it. */
    double gainWithoutBestCell(Rule rule) {
        CellSums free = free(rule);
        return Arrays.stream(cube.members(rule))
                .filter(cell -> !taken.get(cell))
                .mapToDouble(cell -> model.contrast(
                        free.minus(new CellSums(model.weights()[cell], model.totals()[cell])), rest.minus(free)))
                .min()
                .orElse(0);
    }

    /** The fit gained by making a segment of some free cells. */
    double gainOf(CellSums free) {
        return model.contrast(free, rest.minus(free));
    }

    /** What a further gain in fit adds to the evidence. */
    double evidenceOf(double further) {
        return model.evidence(gain + further, rules.size() + 1) - model.evidence(gain, rules.size() + 1);
    }

    /** The evidence for all the segments, less their cost. */
    double score() {
        return model.evidence(gain, rules.size())
                - rules.stream().mapToDouble(this::cost).sum();
    }

    /** What one more segment adds to the score; minus infinity if it may not be one. */
    double worth(Rule rule) {
        CellSums free = free(rule);
        boolean nested = rules.stream().anyMatch(other -> cube.contains(other, rule) || cube.contains(rule, other));
        return nested || !model.standsOut(free, rest.minus(free))
                ? Double.NEGATIVE_INFINITY
                : model.evidence(gain + gainOf(free), rules.size() + 1)
                        - model.evidence(gain, rules.size())
                        - cost(rule);
    }

    private double cost(Rule rule) {
        return SEGMENT_COST + (CONDITION_COST * rule.depth()) + cube.rivals(rule);
    }
}
