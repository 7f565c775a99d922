package io.driftscope.explain.history;

import io.driftscope.compute.MetricHistory;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What one step of a path did to a metric. */
public record CommitEffect(Route.Step step, Change change) {
    /** The steps that the history reaches, in their order. The effect of a run after a gap is not known. */
    public static List<CommitEffect> along(Route path, MetricHistory history, int metric, Measure measure) {
        return path.steps().stream()
                .filter(step -> !step.spansGap())
                .flatMap(step ->
                        history
                                .change(step.change(), metric, measure)
                                .map(change -> new CommitEffect(step, change))
                                .stream())
                .toList();
    }

    /** The largest effect first, and the later of two equal ones. */
    public static List<CommitEffect> ranked(List<CommitEffect> effects) {
        List<CommitEffect> ranked = new ArrayList<>(effects);
        Collections.reverse(ranked);
        ranked.sort(Comparator.comparingDouble(
                        (CommitEffect effect) -> effect.change().size())
                .reversed());
        return List.copyOf(ranked);
    }

    public Commit commit() {
        return step.commit();
    }
}
