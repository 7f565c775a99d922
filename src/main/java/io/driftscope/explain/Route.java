package io.driftscope.explain;

import static java.util.stream.Collectors.toSet;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Lookup;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.Version;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.LookupCommit;
import io.driftscope.timeline.Lookups;
import io.driftscope.timeline.Timeline;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The commits that lead from A to B.
 *
 * @param steps in the order in which they take effect
 */
public record Route(List<Step> steps) {
    /**
     * A commit on the way.
     *
     * @param change the versions before and after the step
     * @param undone whether A has the commit and B lacks it, so that the step takes it back
     * @param spansGap whether the commit's parent has expired, so that the step may hold other commits too
     * @param lookup present where the commit is to a lookup's table
     */
    public record Step(
            Commit commit, Comparison change, boolean undone, boolean spansGap, Optional<LookupCommit> lookup) {
        public Step(Commit commit, Comparison change, boolean undone, boolean spansGap) {
            this(commit, change, undone, spansGap, Optional.empty());
        }

        public static Step of(LookupCommit found) {
            return new Step(found.commit(), found.change(), false, false, Optional.of(found));
        }

        public Instant time() {
            return lookup.map(LookupCommit::time).orElseGet(commit::time);
        }
    }

    /** With the lookups' commits after {@code since} and up to {@code until} among the table's own. Each step changes one table only. */
    public Route interleaved(OpenTable table, List<Lookup> lookups, Instant since, Instant until) {
        if (lookups.isEmpty()) {
            return this;
        }
        Deque<LookupCommit> waiting = LookupCommit.all(table, lookups).stream()
                .filter(found -> found.time().isAfter(since) && !found.time().isAfter(until))
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Step> all = new ArrayList<>();
        for (Step step : steps) {
            while (!step.undone()
                    && !waiting.isEmpty()
                    && waiting.getFirst().time().isBefore(step.time())) {
                all.add(Step.of(waiting.removeFirst()));
            }
            // Lookups that commit in the same millisecond follow as steps of their own.
            boolean tied = !waiting.isEmpty() && waiting.getFirst().time().equals(step.time());
            Instant moment = step.undone() && !since.equals(Instant.MIN)
                    ? since
                    : step.time().minusMillis(tied ? 1 : 0);
            all.add(new Step(
                    step.commit(),
                    new Comparison(
                            Lookups.join(step.change().a().seenAt(moment), lookups),
                            Lookups.join(step.change().b().seenAt(moment), lookups)),
                    step.undone(),
                    step.spansGap()));
        }
        waiting.forEach(found -> all.add(Step.of(found)));
        return new Route(List.copyOf(all));
    }

    /** Back from A to what both descend from, then forward to B. No commits lead from one table to another. */
    public static Route of(Timeline timeline, Comparison comparison) {
        if (comparison.isAcrossTables() || comparison.isByValidity()) {
            return new Route(List.of());
        }
        List<Step> toA = backFrom(timeline, comparison.a());
        List<Step> toB = backFrom(timeline, comparison.b());
        Set<Long> inA = toA.stream().map(step -> step.commit().id()).collect(toSet());
        Set<Long> inB = toB.stream().map(step -> step.commit().id()).collect(toSet());
        List<Step> steps = new ArrayList<>();
        toA.stream()
                .filter(step -> !inB.contains(step.commit().id()))
                .forEach(step -> steps.add(new Step(
                        step.commit(),
                        new Comparison(step.change().b(), step.change().a()),
                        true,
                        step.spansGap())));
        int undone = steps.size();
        toB.stream().filter(step -> !inA.contains(step.commit().id())).forEach(steps::add);
        Collections.reverse(steps.subList(undone, steps.size()));
        return new Route(List.copyOf(steps));
    }

    /** The version's commit and those before it, newest first. Across a gap, the nearest older snapshot stands in. */
    static List<Step> backFrom(Timeline timeline, Version head) {
        List<Step> steps = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        for (Optional<Commit> next = timeline.commit(head);
                next.isPresent() && seen.add(next.get().id()); ) {
            Comparison change = timeline.changeOf(next.get());
            steps.add(new Step(
                    next.get(), change, false, timeline.parent(next.get()).isEmpty()));
            next = timeline.commit(change.a());
        }
        return steps;
    }

    /** The version and its ancestors that have not expired, oldest first. */
    public static Route ancestors(Timeline timeline, Version head) {
        List<Step> steps = new ArrayList<>();
        for (Step step : backFrom(timeline, head)) {
            steps.add(step);
            if (step.spansGap()) {
                break;
            }
        }
        Collections.reverse(steps);
        return new Route(List.copyOf(steps));
    }

    /** Every version that a step starts or ends at. */
    public List<Version> versions() {
        return steps.stream()
                .flatMap(step -> Stream.of(step.change().a(), step.change().b()))
                .distinct()
                .toList();
    }
}
