package io.driftscope.segment;

import io.driftscope.task.Progress;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Scans the free cells for the rules that gain most. Every rule of one or two conditions is scored; pairs are extended
 * to three conditions best first, until a budget of work is spent.
 */
final class Shortlist {
    private static final int KEPT_PER_DEPTH = 10;
    private static final int MAX_PAIRS_EXTENDED = 600;
    private static final long CELL_VISITS_FOR_TRIPLES = 6_000_000;

    private record Scored(Rule rule, double gain) {}

    /** The best few rules of those offered. */
    private static final class Best {
        private static final Comparator<Scored> WORST_FIRST = Comparator.comparingDouble(Scored::gain)
                .thenComparing(Scored::rule, (a, b) -> Rule.simplestFirst(b, a));

        private final int capacity;
        private final TreeSet<Scored> kept = new TreeSet<>(WORST_FIRST);

        Best(int capacity) {
            this.capacity = capacity;
        }

        void offer(Rule parent, int dimension, int code, double gain) {
            if (kept.size() < capacity || gain >= kept.first().gain()) {
                kept.add(new Scored(parent.and(dimension, code), gain));
                if (kept.size() > capacity) {
                    kept.pollFirst();
                }
            }
        }

        List<Rule> rules() {
            return kept.descendingSet().stream().map(Scored::rule).toList();
        }
    }

    private final Cube cube;
    private final Model model;
    private final Partition partition;
    private final Progress progress;
    private final double[] weightByCode;
    private final double[] totalByCode;
    private final Best promisingPairs = new Best(MAX_PAIRS_EXTENDED);
    private final List<Best> bestByDepth =
            Stream.generate(() -> new Best(KEPT_PER_DEPTH)).limit(3).toList();

    private Shortlist(Cube cube, Model model, Partition partition, Progress progress) {
        this.cube = cube;
        this.model = model;
        this.partition = partition;
        this.progress = progress;
        int codes = IntStream.range(0, cube.dimensions())
                .map(cube::cardinality)
                .max()
                .orElse(0);
        weightByCode = new double[codes];
        totalByCode = new double[codes];
    }

    static List<Rule> of(Cube cube, Model model, Partition partition, Progress progress) {
        return new Shortlist(cube, model, partition, progress).scan();
    }

    private List<Rule> scan() {
        extend(Rule.EVERYTHING, 0);
        for (int d = 0; d < cube.dimensions() - 1; d++) {
            for (int code = 0; code < cube.cardinality(d); code++) {
                extend(Rule.EVERYTHING.and(d, code), d + 1);
            }
        }
        long visits = 0;
        for (Rule pair : promisingPairs.rules()) {
            if (visits < CELL_VISITS_FOR_TRIPLES) {
                visits += (long) extend(pair, 0) * cube.dimensions();
            }
        }
        return bestByDepth.stream().flatMap(best -> best.rules().stream()).toList();
    }

    /** Scores a rule with every further condition from a dimension on, and returns how many cells it has. */
    private int extend(Rule parent, int firstDimension) {
        progress.stopIfCancelled();
        double[] weights = model.weights();
        double[] totals = model.totals();
        BitSet taken = partition.taken();
        int[] cells = Arrays.stream(cube.find(parent))
                .filter(cell -> weights[cell] > 0 && !taken.get(cell))
                .toArray();
        int[] seen = new int[Math.min(cells.length, weightByCode.length)];
        for (int d = firstDimension; d < cube.dimensions(); d++) {
            if (parent.constrains(d)) {
                continue;
            }
            int[] column = cube.column(d);
            int codes = 0;
            for (int cell : cells) {
                int code = column[cell];
                if (code != CellTable.UNMATCHED) {
                    if (weightByCode[code] == 0) {
                        seen[codes++] = code;
                    }
                    weightByCode[code] += weights[cell];
                    totalByCode[code] += totals[cell];
                }
            }
            for (int i = 0; i < codes; i++) {
                offer(parent, d, seen[i], new CellSums(weightByCode[seen[i]], totalByCode[seen[i]]));
                weightByCode[seen[i]] = 0;
                totalByCode[seen[i]] = 0;
            }
        }
        return cells.length;
    }

    private void offer(Rule parent, int dimension, int code, CellSums sums) {
        double gain = partition.gainOf(sums);
        if (parent.depth() == 1) {
            promisingPairs.offer(parent, dimension, code, gain);
        }
        if (model.standsOut(sums, partition.rest().minus(sums))) {
            bestByDepth.get(parent.depth()).offer(parent, dimension, code, gain);
        }
    }
}
