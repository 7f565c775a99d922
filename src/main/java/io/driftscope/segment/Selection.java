package io.driftscope.segment;

import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Chooses the set of rules with the best score under one model. */
final class Selection {
    static final int MAX_SEGMENTS = 4;

    /** The best single rule may straddle two causes, so several are tried as the first. */
    private static final int STARTS = 6;

    /** Cells that a condition shuts out belong to the segment if they moved this share of its way. */
    private static final double SHARED_MOVE = 0.3;

    private static final double SHARED_MOVE_EVIDENCE = 4;
    /** Scores closer than this differ only by rounding. */
    private static final double TIE = 1e-4;

    private final Cube cube;
    private final Model model;
    private final Progress progress;
    private final Partition whole;
    private final Set<Rule> pool = new TreeSet<>(Rule::simplestFirst);

    Selection(Cube cube, Model model, Progress progress) {
        this.cube = cube;
        this.model = model;
        this.progress = progress;
        whole = Partition.whole(cube, model);
    }

    /** The best set, strongest first. A strong segment crowds a scan, so each leaves out one more of them. */
    Partition best() {
        Partition best = whole;
        for (int settled = 0; settled <= best.rules().size(); settled++) {
            for (Rule rule : Shortlist.of(cube, model, whole.with(best.rules().subList(0, settled)), progress)) {
                pool.add(rule);
                pool.addAll(rule.parents());
            }
            best = strongestFirst(bestOfPool(best).rules());
        }
        return strongestFirst(widened(best).rules());
    }

    /** The rule, of those seen so far, that would gain most as one more segment. */
    Optional<Rule> runnerUp(Partition partition) {
        return pool.stream()
                .filter(rule -> partition.worth(rule) > Double.NEGATIVE_INFINITY)
                .max(Comparator.comparingDouble(partition::gainOf));
    }

    private Partition bestOfPool(Partition known) {
        List<Rule> starts = pool.stream()
                .map(rule -> Map.entry(rule, whole.worth(rule)))
                .filter(entry -> entry.getValue() > Double.NEGATIVE_INFINITY)
                .sorted(Map.Entry.<Rule, Double>comparingByValue().reversed())
                .limit(STARTS)
                .map(Map.Entry::getKey)
                .toList();
        Partition best = completed(known);
        for (Rule start : starts) {
            best = better(best, completed(whole.with(start)));
        }
        for (Rule rule : best.rules()) {
            best = better(
                    best,
                    completed(whole.with(best.rules().stream()
                            .filter(kept -> !kept.equals(rule))
                            .toList())));
        }
        return best;
    }

    private static Partition better(Partition known, Partition other) {
        return other.score() > known.score() + TIE ? other : known;
    }

    /** Adds the best rule again and again, and goes on past a poor one: a second cause hides the first as noise. */
    private Partition completed(Partition start) {
        Partition best = start;
        Partition current = start;
        while (current.rules().size() < MAX_SEGMENTS
                && current.rules().size() <= best.rules().size() + 1) {
            progress.stopIfCancelled();
            Rule next = null;
            double most = Double.NEGATIVE_INFINITY;
            for (Rule rule : pool) {
                double worth = current.worth(rule);
                if (worth > most + TIE) {
                    next = rule;
                    most = worth;
                }
            }
            if (next == null) {
                break;
            }
            current = current.with(next);
            best = better(best, current);
        }
        return best;
    }

    /** Drops needless conditions. A cause seldom hits all its cells alike, and its worst part is not the cause. */
    private Partition widened(Partition partition) {
        for (int i = 0; i < partition.rules().size(); i++) {
            for (Rule parent : partition.rules().get(i).parents()) {
                if (movedAsOne(partition, i, parent)) {
                    List<Rule> rules = new ArrayList<>(partition.rules());
                    rules.removeIf(rule -> cube.contains(parent, rule));
                    rules.add(parent);
                    return widened(whole.with(rules));
                }
            }
        }
        return partition;
    }

    private boolean movedAsOne(Partition partition, int segment, Rule parent) {
        CellSums excluded = partition.free(parent);
        CellSums rest = partition.rest().minus(excluded);
        double move = partition.sumsOf(segment).mean() - rest.mean();
        CellSums inside = new CellSums(0, 0);
        for (int i = 0; i < partition.rules().size(); i++) {
            if (cube.contains(parent, partition.rules().get(i))) {
                if ((partition.sumsOf(i).mean() - rest.mean()) * move < 0) {
                    return false;
                }
                inside = inside.plus(partition.sumsOf(i));
            }
        }
        return model.standsOut(inside.plus(excluded), rest)
                && (model.isNeedless(inside, excluded)
                        || ((excluded.mean() - rest.mean()) / (inside.mean() - rest.mean()) >= SHARED_MOVE
                                && partition.evidenceOf(model.contrast(excluded, rest)) >= SHARED_MOVE_EVIDENCE));
    }

    private Partition strongestFirst(List<Rule> rules) {
        List<Rule> left = new ArrayList<>(rules);
        Partition ordered = whole;
        while (!left.isEmpty()) {
            Partition before = ordered;
            Rule strongest = Collections.max(left, Comparator.comparingDouble(before::gainOf));
            left.remove(strongest);
            ordered = ordered.with(strongest);
        }
        return ordered;
    }
}
