package io.driftscope.demo;

import io.driftscope.task.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to the tables, played in the order of their times whatever the order in which they were added. */
final class Script {
    private record Step(Instant time, Runnable change) {}

    private final List<Step> steps = new ArrayList<>();
    private Instant now;

    Script(Instant start) {
        this.now = start;
    }

    /** The time of the step that is being played. */
    Instant now() {
        return now;
    }

    void at(Instant time, Runnable change) {
        steps.add(new Step(time, change));
    }

    void play(Progress progress) {
        steps.sort(Comparator.comparing(Step::time));
        for (int played = 0; played < steps.size(); played++) {
            progress.report("Writing the demo's history", (double) played / steps.size());
            Step step = steps.get(played);
            now = step.time();
            step.change().run();
        }
    }
}
